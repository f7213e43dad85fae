#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "sim/world/bullet_collider.hpp"
#include "sim/world/level.hpp"

namespace lagbench {

/// What a position is measured from.
using BaseId = std::int32_t;
inline constexpr BaseId kWorldBase = 0;

/// One peer's copy of the world: the shared level, and whatever that peer must keep for itself.
class World {
 public:
  explicit World(const Level& level);

  const Level& level() const { return level_; }

 private:
  friend class WorldView;

  const Level& level_;
  std::unique_ptr<BulletCollider> bullet_;  ///< Only with that back end.
};

/// One character's way of asking its peer's world. It remembers what is nearby, which changes no answer.
class WorldView {
 public:
  explicit WorldView(World& world);

  const Level& level() const { return world_.level(); }

  /// The first contact of a capsule that moves by `delta`. A solid that it already touches or overlaps stops it only
  /// from going further in.
  std::optional<Hit> sweep(const Capsule& capsule, const Vec3& feet, const Vec3& delta);

  /// The deepest overlap. Touching is none.
  std::optional<Overlap> overlap(const Capsule& capsule, const Vec3& feet);

  /// A free place near `feet`, and at most `reach` from it.
  std::optional<Vec3> depenetrate(const Capsule& capsule, const Vec3& feet, double reach);

  /// How many sweeps have been asked for.
  std::uint64_t sweeps() const { return sweeps_; }

 private:
  const std::vector<SolidId>& candidates(const Bounds& region);
  std::optional<Vec3> search_for_room(const Capsule& capsule, const Vec3& feet, double reach);

  World& world_;
  std::optional<Bounds> cached_region_;
  std::vector<SolidId> cached_;
  std::vector<Hit> hits_;
  std::uint64_t sweeps_ = 0;
};

}  // namespace lagbench
