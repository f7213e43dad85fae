#pragma once

#include <cstdint>
#include <memory>
#include <string_view>
#include <vector>

#include "sim/world/contact.hpp"
#include "sim/world/volume.hpp"

namespace lagbench {

enum class Collision : std::uint8_t {
  kExact,   ///< Our own contact maths: the same bits on every machine.
  kBullet,  ///< Bullet's convex sweep: the same bits only on one build of Bullet.
};

/// The geometry that never moves. Immutable, so any number of runs and threads can share one.
class Level {
 public:
  Level(std::vector<Solid> solids, Collision collision, std::vector<Volume> volumes = {},
        const Medium& default_medium = {});
  ~Level();

  Collision collision() const { return collision_; }

  /// Whether runs in it give the same bits with any build of Bullet.
  bool is_portable() const { return collision_ == Collision::kExact; }

  const std::vector<Solid>& solids() const { return solids_; }

  bool has_water() const { return has_water_; }
  /// The untagged volume that rules at a point: the highest priority, and then the later. Null for none.
  const Volume* volume_at(const Vec3& point) const;
  const Medium& medium_at(const Vec3& point) const;
  /// A volume with this tag that a capsule touches, or null.
  const Volume* find_marker(std::string_view tag, const Capsule& capsule, const Vec3& feet) const;

  /// Replaces `found` with at least the solids whose bounds touch `region`, in no particular order.
  void find_candidates(const Bounds& region, std::vector<SolidId>& found) const;

 private:
  struct Tree;

  std::vector<Solid> solids_;
  Collision collision_;
  std::vector<Volume> volumes_;
  Medium default_medium_;
  bool has_water_;
  std::vector<SolidId> unbounded_;
  std::unique_ptr<Tree> tree_;
};

}  // namespace lagbench
