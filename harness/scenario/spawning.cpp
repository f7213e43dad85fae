#include "harness/scenario/spawning.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace lagbench {
namespace {

constexpr double kSpacing = 150;
constexpr int kMostRings = 24;

/// Grid offsets, nearest first. Sideways comes before forward, since most scripts run along X.
std::vector<Vec3> spots_by_distance() {
  std::vector<Vec3> spots;
  for (int x = -kMostRings; x <= kMostRings; ++x) {
    for (int y = -kMostRings; y <= kMostRings; ++y) spots.push_back({x * kSpacing, y * kSpacing, 0});
  }
  std::ranges::sort(
      spots, {}, [](const Vec3& spot) { return std::tuple(length_squared(spot), std::abs(spot.x), -spot.y, spot.x); });
  return spots;
}

}  // namespace

State Spawner::at(const Vec3& feet, double yaw, const CharacterSetup& setup, const Node& node) {
  Context context = setup.context(world_, Role::kServer);
  if (const std::optional<State> state = setup.loadout->model().spawn(feet, yaw, context)) return *state;

  const Capsule capsule = setup.settings.capsule(Stance::kStanding);
  const std::optional<Overlap> inside = context.world.overlap(capsule, feet);
  throw node.error(fmt::format("is inside {}; move it so that a capsule {} cm wide and {} cm high can stand there",
                               inside ? site_.solid_names[inside->solid] : "the level", 2 * capsule.radius,
                               2 * capsule.half_height));
}

State Spawner::near(const Vec3& center, double yaw, const CharacterSetup& setup, const Node& node) {
  static const std::vector<Vec3> kSpots = spots_by_distance();
  Context context = setup.context(world_, Role::kServer);
  const MovementModel& model = setup.loadout->model();

  // A spot with nothing to stand on serves only if no spot has a floor.
  for (const bool needs_floor : {true, false}) {
    for (const Vec3& spot : kSpots) {
      if (is_taken(center + spot)) continue;
      const std::optional<State> state = model.spawn(center + spot, yaw, context);
      if (!state || (needs_floor && model.pose(*state).mode == Mode::kFalling)) continue;
      reserve(center + spot);
      return *state;
    }
  }
  throw node.error("has nowhere to stand: give it a spawn with more room around it");
}

bool Spawner::is_taken(const Vec3& feet) const {
  return std::ranges::any_of(taken_,
                             [&](const Vec3& other) { return length_squared(feet - other) < kSpacing * kSpacing / 2; });
}

}  // namespace lagbench
