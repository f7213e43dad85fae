#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <numbers>

#include "tests/sim/net/traffic.hpp"

namespace lagbench {
namespace {

using Delays = std::vector<double>;
using Shape = Spread::Shape;

/// The mean and the deviation are in jitters. The kurtosis only widens the bound, so a rough one will do.
void expect_moments(Shape shape, double mean, double deviation, double kurtosis) {
  const Traffic traffic = send_over({.delay = 100ms, .jitter = 10ms, .keep_order = false, .distribution = {shape}});
  const double variance = 100 * deviation * deviation;
  EXPECT_NEAR(traffic.delay_moment(1), 100 + 10 * mean, kSigmas * std::sqrt(variance / kPackets));
  EXPECT_NEAR(traffic.delay_moment(2, 100 + 10 * mean), variance,
              kSigmas * variance * std::sqrt((kurtosis - 1) / kPackets));
}

// X is Pareto of shape 3 and cut off at c = 4.5, so its mean is 3/2 - 1 / (2 c c) and that of its square 3 - 2 / c.
constexpr double kCutParetoMean = 1.5 - 1 / (2 * 4.5 * 4.5);
constexpr double kParetoMean = (kCutParetoMean - 1.5) / 0.75;

TEST(Distributions, NormalHasItsMoments) { expect_moments(Shape::kNormal, 0, 1, 3); }
TEST(Distributions, ExponentialHasItsMoments) { expect_moments(Shape::kExponential, 0, 1, 9); }

TEST(Distributions, ParetoHasItsMoments) {
  expect_moments(Shape::kPareto, kParetoMean, std::sqrt(3 - 2 / 4.5 - kCutParetoMean * kCutParetoMean) / 0.75, 12);
}

TEST(Distributions, ParetoNormalHasTheMomentsOfNetemsTable) {
  expect_moments(Shape::kParetoNormal, 0.75 * kParetoMean, 0.83, 8);
}

TEST(Distributions, TheNormalQuantileInvertsTheErrorFunction) {
  for (const double x : {-3.5, -2.0, -0.3, 0.7, 2.33}) {
    EXPECT_NEAR(Spread{Shape::kNormal}.quantile(std::erfc(-x / std::numbers::sqrt2) / 2), x, 4.5e-4);
  }
}

TEST(Delay, IsNeverBelowZero) {
  // Uniform from -10 to 30, with a quarter raised to 0: mean 11.25, mean square 225.
  const Traffic traffic = send_over({.delay = 10ms, .jitter = 20ms, .keep_order = false});
  EXPECT_NEAR(traffic.delay_moment(1), 11.25, kSigmas * std::sqrt((225 - 11.25 * 11.25) / kPackets));
}

TEST(Drift, IsSlowBoundedAndTheSameForTwoSendRates) {
  const LinkSetup link{{.delay = 100ms, .drift = 30ms, .drift_period = 1s}};
  const Traffic often = send_flow(link, {});
  // Between two independent uniform levels the variance averages two thirds of theirs. There are 2000 levels.
  const double variance = 30.0 * 30 / 3 * 2 / 3;
  EXPECT_NEAR(often.delay_moment(1), 100, kSigmas * std::sqrt(300.0 / 2000));
  EXPECT_NEAR(often.delay_moment(2, 100), variance, kSigmas * variance * std::sqrt(2.0 / 2000));

  const Delays delays = often.delays_ms();
  for (std::size_t i = 1; i < delays.size(); ++i) ASSERT_LE(std::abs(delays[i] - delays[i - 1]), 60 * 0.01);
  const Delays seldom = send_flow(link, {500, 3 * kSpacing}).delays_ms();
  for (std::size_t i = 0; i < seldom.size(); ++i) ASSERT_EQ(seldom[i], delays[3 * i]);
}

TEST(Handover, RaisesTheDelayAroundEachChangeOfRoute) {
  const Handover handover{.every = 50ms, .at = 20ms, .before = 10ms, .after = 10ms, .delay = 5ms};
  EXPECT_EQ(send_over({.delay = 20ms, .handover = handover}, 9).delays_ms(),
            (Delays{20, 25, 25, 20, 20, 20, 25, 25, 20}));
}

TEST(Handover, HoldsANewLevelForEachCycle) {
  const Delays delays = send_over({.delay = 20ms, .handover = {.every = 30ms, .shift = 4ms}}, 6).delays_ms();
  EXPECT_EQ(delays[0], delays[2]);
  EXPECT_NE(delays[2], delays[3]);
  EXPECT_EQ(delays[3], delays[5]);
  EXPECT_NEAR(delays[3], 20, 4);
}

TEST(Reorder, MakesItsShareLateAndHoldsUpNoOther) {
  const Delays delays = send_over({.delay = 40ms, .reorder = 0.1, .reorder_delay = 25ms}).delays_ms();
  const auto late = std::ranges::count(delays, 65.0);
  EXPECT_NEAR(static_cast<double>(late) / kPackets, 0.1, kSigmas * standard_error(0.1));
  EXPECT_EQ(std::ranges::count(delays, 40.0), kPackets - late);
}

TEST(Reorder, InNetemSkipsTheDelayAndThenLeavesAGap) {
  EXPECT_EQ(send_over({.delay = 40ms, .reorder = 1, .reorder_delay = std::nullopt, .reorder_gap = 3}, 6).delays_ms(),
            (Delays{40, 40, 0, 40, 40, 0}));
}

// At 40 kbit/s, 100 bytes take 20 ms: twice the time between packets.
constexpr double kSlowRate = 40e3;

TEST(Rate, BuildsAQueueUntilItIsFull) {
  const Traffic traffic = send_flow({{.delay = 5ms, .rate = kSlowRate, .queue = {.most = 3}}}, {9, kSpacing, 100});
  EXPECT_EQ(traffic.copies(), "111110101");
  EXPECT_EQ(traffic.fates[0].delay, 25ms);
  EXPECT_EQ(traffic.fates[1].delay, 35ms);
  EXPECT_EQ(traffic.fates[5].cause, LossCause::kFullQueue);
  EXPECT_EQ(traffic.fates[8].delay, 65ms);
}

TEST(Rate, AQueueCanBeBoundedInBytesOrInTime) {
  const auto copies = [](QueueLimit::Unit unit, std::int64_t most) {
    return send_flow({{.rate = kSlowRate, .queue = {unit, most}}}, {9, kSpacing, 100}).copies();
  };
  EXPECT_EQ(copies(QueueLimit::Unit::kBytes, 299), "111010101");
  EXPECT_EQ(copies(QueueLimit::Unit::kNanoseconds, 40'000'000), "111110101");
}

TEST(Rate, CountsWholeCellsAndEachFragmentsHeader) {
  const auto delay = [](const LinkProfile& link) { return send_flow({link}, {1, kSpacing, 100}).fates[0].delay; };
  // A byte takes 1 ms. 110 bytes fill three cells of 48; 80 after the IP header make two fragments.
  EXPECT_EQ(delay({.rate = 8e3, .framing = {10, 48, 5}}), 3 * 53ms);
  EXPECT_EQ(delay({.rate = 8e3, .mtu = 68}), 120ms);
}

TEST(Rate, InNetemStopsJitterFromReordering) {
  const Traffic traffic =
      send_over({.delay = 50ms, .jitter = 40ms, .keep_order = false, .rate = 1e9, .follows_netem = true}, 1000);
  EXPECT_TRUE(std::ranges::is_sorted(traffic.arrivals, {}, &Arrival::number));
}

TEST(Queue, InNetemAlsoHoldsThoseWaitingOutTheirDelay) {
  EXPECT_EQ(send_over({.delay = 40ms, .queue = {.most = 2}, .follows_netem = true}, 8).copies(), "11001100");
  EXPECT_EQ(send_over({.delay = 40ms, .rate = 1e9, .queue = {.most = 2}}, 8).copies(), "11111111");
}

TEST(Slots, ReleaseWaitingPacketsTogetherUpToTheirCap) {
  EXPECT_EQ(send_over({.delay = 5ms, .slots = {.every = 30ms}}, 6).delays_ms(), (Delays{30, 20, 10, 30, 20, 10}));
  EXPECT_EQ(send_over({.delay = 5ms, .slots = {.every = 30ms, .packets = 2}}, 5).delays_ms(),
            (Delays{30, 20, 40, 30, 50}));
}

TEST(Slots, AtUnevenIntervalsMakeTheWaitOfARenewalProcess) {
  // The mean wait is the mean square of the gaps over twice their mean. Packets 100 ms apart meet different gaps.
  const Traffic traffic = send_flow({{.slots = {.every = 20ms, .jitter = 15ms}}}, {40'000, 100ms});
  EXPECT_NEAR(traffic.delay_moment(1), (400 + 75) / 40.0, kSigmas * 8.2 / std::sqrt(40'000));
}

LinkSetup traced(std::vector<std::uint32_t> milliseconds, Time start = 0s) {
  return {{.trace = std::make_shared<DeliveryTrace>(std::move(milliseconds)), .trace_start = start}};
}

TEST(Trace, SmallPacketsShareAChanceAndItRepeats) {
  EXPECT_EQ(send_flow(traced({25, 40}), {7, kSpacing, 100}).delays_ms(), (Delays{25, 15, 5, 10, 0, 15, 5}));
  EXPECT_EQ(send_flow(traced({25, 40}, 30ms), {3, kSpacing, 100}).delays_ms(), (Delays{10, 0, 15}));
}

TEST(Trace, SaturatedCarriesItsMeanRate) {
  // Five chances of 1500 bytes in each 50 ms pass 600 packets of 1000 bytes in 4 s.
  const Traffic traffic = send_flow(traced({1, 1, 7, 32, 50}), {600, 1us, 1000});
  EXPECT_EQ(traffic.arrivals.size(), 600U);
  EXPECT_EQ(traffic.arrivals.back().arrived, 4s);
}

}  // namespace
}  // namespace lagbench
