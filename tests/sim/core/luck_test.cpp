#include "sim/core/luck.hpp"

#include <gtest/gtest.h>

#include <array>

namespace lagbench {
namespace {

TEST(Luck, DependsOnEachPartOfItsKeyAndOnNothingElse) {
  const Luck luck(1, "runner");
  const double draw = luck.uniform(Purpose::kLoss, 100, 0);
  EXPECT_NE(draw, Luck(2, "runner").uniform(Purpose::kLoss, 100, 0));
  EXPECT_NE(draw, Luck(1, "Runner").uniform(Purpose::kLoss, 100, 0));
  EXPECT_NE(draw, luck.within(Purpose::kUplink).uniform(Purpose::kLoss, 100, 0));
  EXPECT_NE(draw, luck.uniform(Purpose::kDelay, 100, 0));
  EXPECT_NE(draw, luck.uniform(Purpose::kLoss, 101, 0));
  EXPECT_NE(draw, luck.uniform(Purpose::kLoss, 100, 1));
  EXPECT_EQ(draw, luck.uniform(Purpose::kLoss, 100, 0));
}

TEST(Luck, NeighbouringFramesAreUniformAndIndependent) {
  const Luck luck(1, "runner");
  std::array<double, 100> cells{};
  for (std::int64_t i = 0; i < 100'000; ++i) {
    const auto tenth = [&](std::int64_t frame) {
      return static_cast<std::size_t>(10 * luck.uniform(Purpose::kLoss, frame * 16'666'667));
    };
    ++cells.at(10 * tenth(2 * i) + tenth(2 * i + 1));
  }
  double chi_squared = 0;
  for (const double count : cells) chi_squared += (count - 1000) * (count - 1000) / 1000;
  // The 0.1% and 99.9% points for 99 degrees of freedom.
  EXPECT_GT(chi_squared, 61);
  EXPECT_LT(chi_squared, 149);
}

}  // namespace
}  // namespace lagbench
