#include <gtest/gtest.h>

#include <cmath>

#include "tests/sim/net/traffic.hpp"

namespace lagbench {
namespace {

/// Runs that end with a fixed chance are geometric: with mean m, their variance is m (m - 1).
void expect_geometric_runs(const Traffic& traffic, double mean) {
  EXPECT_NEAR(traffic.mean_loss_run(), mean, kSigmas * std::sqrt(mean * (mean - 1) / traffic.loss_runs()));
}

TEST(GilbertElliott, LosesAllOfItsBadState) {
  const Traffic traffic = send_over({.loss_model = GilbertElliott{.to_bad = 0.01, .to_good = 0.2}});
  EXPECT_NEAR(traffic.loss(), 0.01 / 0.21, kSigmas * standard_error(0.01 / 0.21, 1 - 0.21));
  expect_geometric_runs(traffic, 1 / 0.2);
}

TEST(GilbertElliott, WeighsTheLossOfEachStateByItsTime) {
  const double loss = (0.01 * 0.7 + 0.1 * 0.001) / 0.11;
  EXPECT_NEAR(send_over({.loss_model = GilbertElliott{0.01, 0.1, 0.7, 0.001}}).loss(), loss,
              kSigmas * standard_error(loss, 1 - 0.11));
}

TEST(GilbertElliott, DecidesALossBeforeItSteps) {
  EXPECT_EQ(send_over({.loss_model = GilbertElliott{.to_bad = 1, .to_good = 0}}, 4).copies(), "1000");
}

TEST(FourState, MatchesItsClosedForm) {
  const Traffic traffic =
      send_over({.loss_model = FourState{.p13 = 0.02, .p31 = 0.3, .p32 = 0.1, .p23 = 0.5, .p14 = 0.01}});
  const double a = 0.02 / 0.3;
  const double loss = (a + 0.01) / (1 + 0.01 + a * (1 + 0.1 / 0.5));
  // No state is left more slowly than a burst, at 0.3 a packet.
  EXPECT_NEAR(traffic.loss(), loss, kSigmas * standard_error(loss, 0.75));
}

TEST(FourState, EndsARunByEitherWayOut) {
  expect_geometric_runs(send_over({.loss_model = FourState{.p13 = 0.02, .p31 = 0.15, .p32 = 0.1, .p23 = 0.5}}), 4);
}

TEST(FourState, StepsBeforeItDecidesAndLosesAloneInStateFour) {
  EXPECT_EQ(send_over({.loss_model = FourState{.p14 = 1}}, 5).copies(), "01010");
}

TEST(Outages, TakeTheirShareOfTheTimeAndLastAsLongAsSet) {
  const Traffic traffic = send_over({.loss = 0.1, .loss_burst_time = 70ms});
  // Sampled every 10 ms, a two-state process is a chain whose neighbours correlate by r.
  const double r = std::exp(-10 / (70 * 0.9));
  EXPECT_NEAR(traffic.loss(), 0.1, kSigmas * standard_error(0.1, r));
  expect_geometric_runs(traffic, 1 / (0.9 * (1 - r)));
}

TEST(Outages, AreTheSameForTwoSendRates) {
  const LinkSetup link{{.loss = 0.2, .loss_burst_time = 70ms}};
  const Traffic often = send_flow(link, {7000, 5ms});
  const Traffic seldom = send_flow(link, {1000, 35ms});
  ASSERT_GT(seldom.loss_runs(), 20);
  for (std::size_t i = 0; i < seldom.fates.size(); ++i) ASSERT_EQ(seldom.fates[i].copies, often.fates[7 * i].copies);
}

TEST(Corruption, IsALossOnTopOfTheOthers) {
  const Traffic traffic = send_over({.loss = 0.1, .corrupt = 0.05});
  EXPECT_NEAR(traffic.loss(), 1 - 0.9 * 0.95, kSigmas * standard_error(0.145));
  EXPECT_NEAR(traffic.mean([](const Fate& fate) { return fate.cause == LossCause::kCorruption ? 1 : 0; }), 0.05,
              kSigmas * standard_error(0.05));
}

TEST(Netem, CorrelatedLossFallsFarBelowItsFigure) {
  // With x = (u + previous x) / 2, the chance of x < 1/4 is the Fabius function there: 5/72.
  const Traffic traffic = send_over({.loss = 0.25, .follows_netem = true, .correlations = {.loss = 0.5}});
  EXPECT_NEAR(traffic.loss(), 5.0 / 72, kSigmas * standard_error(5.0 / 72, 0.5));
}

TEST(Netem, ADuplicateMakesUpForALossAndHasLuckOfItsOwn) {
  const Traffic traffic = send_over({.loss = 0.2, .duplicate = 0.3, .follows_netem = true});
  EXPECT_NEAR(traffic.loss(), 0.2 * 0.7, kSigmas * standard_error(0.14));
  EXPECT_NEAR(traffic.mean([](const Fate& fate) { return fate.copies == 2 ? 1 : 0; }), 0.3 * 0.8 * 0.8,
              kSigmas * standard_error(0.192));
}

TEST(Mtu, APacketIsLostWithAnyOfItsFragments) {
  // Each fragment carries 80 bytes after its IP header, so 241 need four.
  const LinkSetup link{{.loss = 0.05, .mtu = 100}};
  const double loss = 1 - std::pow(0.95, 4);
  EXPECT_NEAR(send_flow(link, {.bytes = 261}).loss(), loss, kSigmas * standard_error(loss));
  EXPECT_EQ(send_flow(link, {.packets = 500, .bytes = 100}).copies(), send_over({.loss = 0.05}, 500).copies());
}

TEST(Mtu, CanDropWhatIsOverIt) {
  const LinkSetup link{{.mtu = 100, .oversize = Oversize::kDrop}};
  EXPECT_EQ(link.profile.largest_payload(), 72U);
  EXPECT_EQ(send_flow(link, {.packets = 2, .bytes = 100}).copies(), "11");
  EXPECT_EQ(send_flow(link, {.packets = 2, .bytes = 101}).copies(), "00");
}

}  // namespace
}  // namespace lagbench
