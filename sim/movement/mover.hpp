#pragma once

#include <optional>

#include "sim/movement/settings.hpp"
#include "sim/world/world.hpp"

namespace lagbench {

/// How far a blocked capsule stops short of a surface, so that its next sweep starts clear.
inline constexpr double kSkin = 0.05;

/// A contact this close to the capsule's widest circle bears no weight.
inline constexpr double kRimWidth = 0.15;

/// Heights that were computed in two ways are compared with this much slack.
inline constexpr double kHeightSlack = 1e-4;

struct Sweep {
  Vec3 end;
  double share = 1;  ///< Of the way that was travelled.
  std::optional<Hit> hit;
};

/// Answers what would happen to a character's capsule. It changes nothing, so a failed attempt needs no undoing.
class Mover {
 public:
  Mover(WorldView& world, const MovementSettings& settings, Stance stance)
      : world_(world), settings_(settings), capsule_(settings.capsule(stance)) {}

  WorldView& world() const { return world_; }
  const MovementSettings& settings() const { return settings_; }
  const Capsule& capsule() const { return capsule_; }

  /// Goes as far along `delta` as it can.
  Sweep sweep(const Vec3& from, const Vec3& delta) const;

  bool fits(const Vec3& feet) const { return !world_.overlap(capsule_, feet); }
  bool is_walkable(const Vec3& normal) const;
  bool is_on_rim(const Hit& hit) const;

 private:
  WorldView& world_;
  const MovementSettings& settings_;
  Capsule capsule_;
};

}  // namespace lagbench
