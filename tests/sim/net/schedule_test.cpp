#include <gtest/gtest.h>

#include <algorithm>

#include "tests/sim/net/traffic.hpp"

namespace lagbench {
namespace {

std::vector<double> delays_with(const LinkChange& change, int packets) {
  return send_flow({.profile = {.delay = 10ms, .keep_order = false}, .changes = {change}}, {packets}).delays_ms();
}

void slow_down(LinkProfile& link) { link.delay = 50ms; }

TEST(Change, HoldsFromItsStartUntilItsEnd) {
  EXPECT_EQ(delays_with({{20ms}, 0s, slow_down}, 4), (std::vector<double>{10, 10, 50, 50}));
  EXPECT_EQ(delays_with({{10ms, 20ms}, 0s, slow_down}, 4), (std::vector<double>{10, 50, 50, 10}));
}

TEST(Change, RampsInAndOutInStraightLines) {
  EXPECT_EQ(delays_with({{0ms, 50ms}, 40ms, slow_down}, 11),
            (std::vector<double>{10, 20, 30, 40, 50, 50, 40, 30, 20, 10, 10}));
}

TEST(Change, ComesRoundUntilItsLastTime) {
  EXPECT_EQ(delays_with({{10ms, 10ms, 30ms, 70ms}, 0s, slow_down}, 9),
            (std::vector<double>{10, 50, 10, 10, 50, 10, 10, 10, 10}));
}

TEST(Change, LeavesTheLuckOfLaterPacketsAsItWas) {
  const LinkChange blackout{{0s, 100ms}, 0s, [](LinkProfile& link) { link.loss = 1; }};
  const std::string changed = send_flow({.profile = {.loss = 0.3}, .changes = {blackout}}, {200}).copies();
  EXPECT_EQ(changed, std::string(10, '0') + send_over({.loss = 0.3}, 200).copies().substr(10));
}

TEST(Stall, HoldsPacketsAndReleasesThemTogetherInOrder) {
  const Traffic traffic = send_flow({.profile = {.delay = 5ms}, .stalls = {{10ms, 30ms}}}, {6});
  EXPECT_EQ(traffic.delays_ms(), (std::vector<double>{5, 35, 25, 15, 5, 5}));
  EXPECT_TRUE(std::ranges::is_sorted(traffic.arrivals, {}, &Arrival::number));
}

TEST(Stall, ThatEndsInsideAnotherLastsUntilThatOnesEnd) {
  EXPECT_EQ(send_flow({.stalls = {{15ms, 20ms}, {0ms, 20ms}}}, {5}).delays_ms(),
            (std::vector<double>{35, 25, 15, 5, 0}));
}

}  // namespace
}  // namespace lagbench
