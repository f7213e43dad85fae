#include "sim/core/luck.hpp"
#include "tests/sim/world/sweeper.hpp"

namespace lagbench {
namespace {

// Where only one of them hits, the other's sweep counts as ending at 1.
double disagreement(const std::optional<Hit>& a, const std::optional<Hit>& b, const Vec3& delta) {
  if (!a && !b) return 0;
  const Hit first = std::ranges::min(a.value_or(Hit{2}), b.value_or(Hit{2}), {}, &Hit::share);
  const double later = std::max(a.value_or(Hit{1}).share, b.value_or(Hit{1}).share);
  return (later - first.share) * std::abs(dot(delta, first.normal));
}

TEST(BackEnds, AgreeAlongTheNormalForSweepsThatStartClear) {
  int hits = 0;
  double worst = 0;
  for (std::uint64_t seed = 1; seed <= 10; ++seed) {
    std::vector<Solid> room = cluttered_room(seed);
    room.push_back(Solid::floor());
    Sweeper exact(room);
    Sweeper bullet(room, Collision::kBullet);
    const Luck luck(seed, "sweeps");
    for (std::uint32_t i = 0; i < 4000; ++i) {
      const auto draw = [&](int key, double size) { return size * (2 * luck.uniform(Purpose::kPhase, key, i) - 1); };
      Vec3 feet{draw(0, 860), draw(1, 860), 150 + draw(2, 150)};
      // Every other sweep starts just clear of whatever another one hit.
      if (const auto hit = exact.sweep(feet, {draw(3, 200), draw(4, 200), -200}); hit && i % 2 == 0) {
        feet += Vec3{draw(3, 200), draw(4, 200), -200} * hit->share + hit->normal * 0.1001;
      }
      if (exact.view.overlap({34.1, 88.1}, feet - kUp * 0.1)) continue;

      const Vec3 delta{draw(5, 150), draw(6, 150), draw(7, 100)};
      const std::optional<Hit> hit = exact.sweep(feet, delta);
      worst = std::max(worst, disagreement(hit, bullet.sweep(feet, delta), delta));
      hits += hit ? 1 : 0;
    }
  }
  EXPECT_LT(worst, 0.2);
  EXPECT_GT(hits, 5000);
}

class BackEnd : public testing::TestWithParam<Collision> {};

TEST_P(BackEnd, MeasuresOverlaps) {
  Sweeper probe({Solid::floor(), box_between({100, -500, 0}, {600, 500, 900})}, GetParam());
  EXPECT_FALSE(probe.view.overlap(kBody, {65, 0, 1}));

  const Overlap wall = probe.view.overlap(kBody, {76, 0, -4}).value();
  EXPECT_NEAR(wall.depth, 10, 0.01);
  EXPECT_TRUE(is_near(wall.normal, {-1, 0, 0}, 1e-3));
  EXPECT_EQ(wall.solid, 1U);

  const Overlap floor = probe.view.overlap(kBody, {0, 0, -4}).value();
  EXPECT_NEAR(floor.depth, 4, 0.01);
  EXPECT_TRUE(is_near(floor.normal, kUp, 1e-3));
}

TEST_P(BackEnd, PushesOutOfAWallAndTheFloorTogether) {
  Sweeper probe({Solid::floor(), box_between({100, -500, 0}, {600, 500, 900})}, GetParam());
  EXPECT_TRUE(is_near(probe.view.depenetrate(kBody, {120, 0, -4}, 500).value(), {66 - 0.125, 0, 0.125}, 0.02));
  EXPECT_FALSE(probe.view.depenetrate(kBody, {120, 0, -4}, 20));
}

TEST_P(BackEnd, FindsRoomWhenTheShortestWayOutIsThroughTheFloor) {
  Sweeper probe({Solid::floor(), box_between({-900, -900, 0}, {900, 900, 300})}, GetParam());
  const Vec3 free = probe.view.depenetrate(kBody, {0, 0, 2}, 500).value();
  EXPECT_TRUE(is_near(free, {0, 0, 305}, 5));
}

INSTANTIATE_TEST_SUITE_P(, BackEnd, testing::Values(Collision::kExact, Collision::kBullet),
                         [](const auto& test) { return test.param == Collision::kExact ? "exact" : "bullet"; });

}  // namespace
}  // namespace lagbench
