#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "sim/world/level.hpp"

namespace lagbench {

/// A level's solids and meshes as a Bullet collision world. Queries change it, so threads cannot share one.
class BulletCollider {
 public:
  BulletCollider(const Level& level, Side side);
  ~BulletCollider();

  /// Appends a hit for each solid in the way.
  void sweep(Channels channels, const Capsule& capsule, const Vec3& feet, const Vec3& delta, std::vector<Hit>& hits);
  std::optional<Overlap> deepest_overlap(Channels channels, const Capsule& capsule, const Vec3& feet);

 private:
  struct Scene;

  const Level& level_;
  Side side_;
  std::unique_ptr<Scene> scene_;
};

}  // namespace lagbench
