#include <algorithm>
#include <numbers>

#include "sim/core/luck.hpp"
#include "tests/sim/world/sweeper.hpp"

namespace lagbench {
namespace {

constexpr double kClosedForm = 1e-6;
constexpr double kRoot2 = std::numbers::sqrt2;

double free_distance(const Solid& solid, const Vec3& feet, const Vec3& delta) {
  return Sweeper({solid}).sweep(feet, delta).value().share * length(delta);
}

TEST(ExactSweep, MeetsAFloorAWallAndACeiling) {
  EXPECT_NEAR(free_distance(Solid::floor(), {0, 0, 40}, {300, 0, -400}), 50, kClosedForm);
  EXPECT_NEAR(free_distance(box_between({500, -9, 0}, {600, 9, 300}), {}, {900, 0, 0}), 500 - 34, kClosedForm);
  EXPECT_NEAR(free_distance(box_between({-9, -9, 200}, {9, 9, 210}), {}, {0, 0, 90}), 200 - 176, kClosedForm);
}

TEST(ExactSweep, MeetsEdgesAndCorners) {
  const Solid block = box_between({100, 16, -50}, {200, 100, 18});
  // The lower cap's centre is 16 above the block. 16, 30, 34 is a right triangle.
  EXPECT_NEAR(free_distance(block, {0, 50, 0}, {500, 0, 0}), 100 - 30, kClosedForm);
  EXPECT_NEAR(free_distance(block, {0, 0, -60}, {500, 0, 0}), 100 - 30, kClosedForm);
  EXPECT_NEAR(free_distance(block, {}, {500, 0, 0}), 100 - std::sqrt(34 * 34 - 2 * 16 * 16), kClosedForm);
}

TEST(ExactSweep, FindsTheBarestGrazeAndMissesTheBarestMiss) {
  const Solid post = box_between({100, 0, 0}, {200, 50, 300});
  const double offset = 34 - 1e-4;
  EXPECT_NEAR(free_distance(post, {0, -offset, 0}, {500, 0, 0}), 100 - std::sqrt(34 * 34 - offset * offset),
              kClosedForm);
  EXPECT_FALSE(Sweeper({post}).sweep({0, -34 - 1e-6, 0}, {500, 0, 0}));
}

TEST(ExactSweep, MeetsRotatedBoxes) {
  const Vec3 size{100, 100, 100};
  EXPECT_NEAR(free_distance(Solid::box({300, 0, 88}, size, {.yaw = 45}), {}, {500, 0, 0}), 300 - 50 * kRoot2 - 34,
              kClosedForm);
  EXPECT_NEAR(free_distance(Solid::box({300, 0, 88}, size, {.pitch = 45}), {}, {500, 0, 0}), 300 - 50 * kRoot2 - 34,
              kClosedForm);
  EXPECT_NEAR(free_distance(Solid::box({}, size, {.roll = 45}), {0, 0, 200}, {0, 0, -500}), 200 - 50 * kRoot2,
              kClosedForm);
}

TEST(ExactSweep, MeetsEachSideOfARamp) {
  // A 3, 4, 5 slope: the cap's centre stops 34 * 5/4 above the surface.
  const Solid ramp = Solid::ramp({0, 0, 0}, {400, 0, 300}, 200);
  EXPECT_NEAR(free_distance(ramp, {200, 0, 500}, {0, 0, -500}), 534 - 150 - 42.5, kClosedForm);
  EXPECT_NEAR(free_distance(ramp, {600, 0, 0}, {-500, 0, 0}), 200 - 34, kClosedForm);
  EXPECT_NEAR(free_distance(ramp, {300, 300, 0}, {0, -500, 0}), 200 - 34, kClosedForm);
  EXPECT_NEAR(free_distance(ramp, {300, 0, -300}, {0, 0, 500}), 300 - 176 - 1, kClosedForm);
  EXPECT_NEAR(free_distance(ramp, {416, 0, 400}, {0, 0, -500}), 434 - 300 - 30, kClosedForm);
  EXPECT_NEAR(free_distance(Solid::ramp({0, 400, 300}, {0, 0, 0}, 200), {0, 200, 500}, {0, 0, -500}), 341.5,
              kClosedForm);
}

TEST(ExactSweep, IsAsGoodOnAHugeBoxFiveKilometresOut) {
  const Solid slab = Solid::box({500'000, 500'000, 0}, {100, 400'000, 400'000}, {.yaw = 30, .roll = 10});
  const Vec3 normal = heading(30);
  EXPECT_NEAR(free_distance(slab, Vec3{500'000, 500'000, 0} - normal * 300, normal * 1000), 300 - 50 - 34, kClosedForm);
}

TEST(ExactSweep, SlidesAlongAndLeavesWhatItTouches) {
  Sweeper probe({box_between({34, -500, 0}, {100, 500, 300}), Solid::floor()});
  EXPECT_FALSE(probe.sweep({}, {0, 100, 0}));
  EXPECT_FALSE(probe.sweep({5, 0, 0}, {-100, 0, 0}));
  EXPECT_EQ(probe.sweep({}, {1, 100, 0}).value().share, 0);
}

TEST(ExactSweep, AtAnEdgeReportsTheFaceMostOpposedToIt) {
  Sweeper probe({box_between({100, -100, 0}, {200, 100, 18})});
  const Hit ahead = probe.sweep({}, {200, 0, 0}).value();
  EXPECT_TRUE(is_near(ahead.point, {100, 0, 18}, kClosedForm));
  EXPECT_TRUE(is_near(ahead.normal, Vec3{-30, 0, 16} / 34, kClosedForm));
  EXPECT_EQ(ahead.face_normal, (Vec3{-1, 0, 0}));
  EXPECT_EQ(probe.sweep({70, 0, 50}, {0, 0, -100}).value().face_normal, kUp);
}

TEST(ExactSweep, GivesOneAnswerWhateverTheOrderOfTheShapes) {
  // The ramp's ridge is the landing's edge, and the sweep comes down on both at once.
  const std::vector<Solid> solids{
      Solid::floor(), Solid::ramp({-400, 0, 0}, {0, 0, 300}, 200), box_between({0, -100, 0}, {90, 100, 300}),
      box_between({90, -100, 0}, {200, 100, 280}), Solid::box({0, 400, 0}, {90, 90, 90}, {10, 20, 30})};
  std::vector<std::size_t> order{0, 1, 2, 3, 4};
  do {
    std::vector<Solid> shuffled;
    std::ranges::transform(order, std::back_inserter(shuffled), [&](std::size_t i) { return solids[i]; });
    const Hit hit = Sweeper(shuffled).sweep({-16, 0, 400}, {0, 0, -500}).value();
    ASSERT_NEAR(hit.share * 500, 434 - 300 - 30, kClosedForm);
    ASSERT_EQ(hit.face_normal, kUp);
  } while (std::next_permutation(order.begin(), order.end()));
}

TEST(ExactSweep, RemembersNothingThatChangesAnAnswer) {
  const std::vector<Solid> room = cluttered_room(1);
  Sweeper used(room);
  int hits = 0;
  for (int i = 0; i < 2000; ++i) {
    const Vec3 feet = heading(i * 1.7) * (i * 0.4) + kUp;
    const std::optional<Hit> hit = used.sweep(feet, heading(i * 37.0) * 80);
    const std::optional<Hit> fresh = WorldView(used.world).sweep(kBody, feet, heading(i * 37.0) * 80);
    ASSERT_EQ(hit.value_or(Hit{-1}).share, fresh.value_or(Hit{-1}).share);
    hits += hit ? 1 : 0;
  }
  EXPECT_GT(hits, 200);
}

TEST(Separation, FromATiltedBoxIsTheLeastOverTheWholeAxis) {
  const Luck luck(1, "boxes");
  for (std::uint32_t trial = 0; trial < 300; ++trial) {
    const auto draw = [&](int key, double size) { return size * (2 * luck.uniform(Purpose::kPhase, key, trial) - 1); };
    const Solid box = Solid::box({}, {120, 60, 20}, {draw(0, 180), draw(1, 90), draw(2, 180)});
    const Vec3 feet = heading(draw(3, 180)) * 90 + kUp * (draw(4, 200) - 88);
    double sampled = 1e9;
    for (int i = 0; i <= 4000; ++i) {
      const Vec3 local = box.axes().to_local(feet + kUp * (34 + 108 * i / 4000.0));
      sampled = std::min(sampled, distance(local, lowest(highest(local, {-60, -30, -10}), {60, 30, 10})));
    }
    ASSERT_NEAR(box.separation(kBody, feet).gap, sampled - 34, 1e-5);
  }
}

TEST(Stairs, RiseInEqualStepsFromTheLowerEnd) {
  Sweeper probe(Solid::stairs({300, 0, 120}, {0, 0, 0}, 400, 3));
  EXPECT_NEAR(probe.sweep({50, 0, 200}, {0, 0, -200}).value().point.z, 40, kClosedForm);
  EXPECT_NEAR(probe.sweep({250, 0, 200}, {0, 0, -200}).value().point.z, 120, kClosedForm);
  EXPECT_NEAR(probe.sweep({-100, 0, 0}, {200, 0, 0}).value().point.x, 0, kClosedForm);
}

}  // namespace
}  // namespace lagbench
