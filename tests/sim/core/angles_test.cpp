#include "sim/core/angles.hpp"

#include <numbers>

#include "sim/core/quantise.hpp"
#include "tests/support/walker.hpp"

namespace lagbench {
namespace {

constexpr double kRadian = 180 / std::numbers::pi;

TEST(Angles, AgreeWithTheCLibrary) {
  for (int i = -20'000; i <= 20'000; ++i) {
    const double degrees = i * 0.0371;
    const double x = std::cos(degrees / kRadian);
    const double y = std::sin(degrees / kRadian);
    ASSERT_NEAR(sin_cos(degrees).sin, y, 4e-15);
    ASSERT_NEAR(sin_cos(degrees).cos, x, 4e-15);
    ASSERT_NEAR(arctangent(7 * y, 7 * x), std::atan2(y, x) * kRadian, 1e-13);
  }
}

TEST(Angles, RightAnglesAreExact) {
  EXPECT_EQ(heading(90), (Vec3{0, 1, 0}));
  EXPECT_EQ(heading(-180), (Vec3{-1, 0, 0}));
  EXPECT_EQ(heading(630), (Vec3{0, -1, 0}));
  EXPECT_EQ(arctangent(0, -2), 180);
  EXPECT_EQ(arctangent(0, 0), 0);
  EXPECT_EQ(wrap_degrees(-180), 180);
}

TEST(Angles, YawTurnsRightPitchLiftsAndRollLowersTheRightSide) {
  EXPECT_EQ(axes_of({.yaw = 90}).x, (Vec3{0, 1, 0}));
  EXPECT_EQ(axes_of({.pitch = 90}).x, kUp);
  EXPECT_EQ(axes_of({.roll = 90}).y, -kUp);
  const Axes axes = axes_of({20, 30, 40});
  EXPECT_TRUE(is_near(cross(axes.x, axes.y), axes.z, 1e-15));
}

TEST(Grids, RoundToTheNearestStep) {
  EXPECT_EQ(Grid{10}.round(-1448.16), -1448.2);
  EXPECT_EQ(Grid{100}.encode(2.154), 215);
  EXPECT_EQ(AngleGrid{8}.round(-91), -65 * 360.0 / 256);
  EXPECT_EQ(AngleGrid{8}.encode(359.9), 0U);
}

}  // namespace
}  // namespace lagbench
