#include "sim/world/world.hpp"

#include "sim/world/exact_sweep.hpp"

namespace lagbench {
namespace {

constexpr double kCachePadding = 100;
constexpr std::size_t kUsualCandidates = 32;

// A slide along a wall can sink in by rounding errors, which must not count as being inside it.
constexpr double kLeastOverlap = 1e-6;

// Depenetration goes this much further than it must, so that the next sweep starts clear.
constexpr double kExtraPush = 0.125;

// Pushes out of a corner's two walls zigzag toward its mouth.
constexpr int kMostPushes = 32;
constexpr int kSearchRings = 50;

}  // namespace

World::World(const Level& level) : level_(level) {
  if (level.collision() == Collision::kBullet) bullet_ = std::make_unique<BulletCollider>(level);
}

WorldView::WorldView(World& world) : world_(world) {
  cached_.reserve(kUsualCandidates);
  hits_.reserve(kUsualCandidates);
}

const std::vector<SolidId>& WorldView::candidates(const Bounds& region) {
  if (!cached_region_ || !cached_region_->contains(region)) {
    cached_region_ = region.padded(kCachePadding);
    world_.level().find_candidates(*cached_region_, cached_);
  }
  return cached_;
}

std::optional<Hit> WorldView::sweep(const Capsule& capsule, const Vec3& feet, const Vec3& delta) {
  if (is_zero(delta)) return std::nullopt;
  ++sweeps_;
  hits_.clear();
  if (world_.bullet_) {
    world_.bullet_->sweep(capsule, feet, delta, hits_);
  } else {
    const Bounds region = swept_bounds(capsule, feet, feet + delta);
    for (const SolidId id : candidates(region)) {
      const Solid& solid = world_.level().solids()[id];
      if (!solid.bounds().touches(region)) continue;
      if (const auto hit = exact_sweep(solid, id, capsule, feet, delta)) hits_.push_back(*hit);
    }
  }
  if (hits_.empty()) return std::nullopt;
  return first_hit(hits_, delta);
}

std::optional<Overlap> WorldView::overlap(const Capsule& capsule, const Vec3& feet) {
  if (world_.bullet_) return world_.bullet_->deepest_overlap(capsule, feet);

  const Bounds region = swept_bounds(capsule, feet, feet);
  std::optional<Overlap> deepest;
  for (const SolidId id : candidates(region)) {
    const Solid& solid = world_.level().solids()[id];
    if (!solid.bounds().touches(region)) continue;
    const Separation apart = solid.separation(capsule, feet);
    const Overlap found{-apart.gap, apart.normal, id};
    if (found.depth > kLeastOverlap && (!deepest || is_deeper(found, *deepest))) deepest = found;
  }
  return deepest;
}

std::optional<Vec3> WorldView::depenetrate(const Capsule& capsule, const Vec3& feet, double reach) {
  Vec3 place = feet;
  for (int push = 0; push < kMostPushes && distance(place, feet) <= reach; ++push) {
    const std::optional<Overlap> inside = overlap(capsule, place);
    if (!inside) return place;
    place += inside->normal * (inside->depth + kExtraPush);
  }
  return search_for_room(capsule, feet, reach);
}

// Two solids can push the capsule into each other for ever, as a wall's underside and the floor do.
std::optional<Vec3> WorldView::search_for_room(const Capsule& capsule, const Vec3& feet, double reach) {
  for (int ring = 1; ring <= kSearchRings; ++ring) {
    for (const Vec3& way : {kUp, Vec3{1, 0, 0}, Vec3{-1, 0, 0}, Vec3{0, 1, 0}, Vec3{0, -1, 0}}) {
      const Vec3 place = feet + way * (reach * ring / kSearchRings);
      if (!overlap(capsule, place)) return place;
    }
  }
  return std::nullopt;
}

}  // namespace lagbench
