#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "sim/world/contact.hpp"
#include "sim/world/solid.hpp"

namespace lagbench {

enum class Collision : std::uint8_t {
  kExact,   ///< Our own contact maths: the same bits on every machine.
  kBullet,  ///< Bullet's convex sweep: the same bits only on one build of Bullet.
};

/// The geometry that never moves. Immutable, so any number of runs and threads can share one.
class Level {
 public:
  Level(std::vector<Solid> solids, Collision collision);
  ~Level();

  Collision collision() const { return collision_; }
  const std::vector<Solid>& solids() const { return solids_; }

  /// Replaces `found` with at least the solids whose bounds touch `region`, in no particular order.
  void find_candidates(const Bounds& region, std::vector<SolidId>& found) const;

 private:
  struct Tree;

  std::vector<Solid> solids_;
  Collision collision_;
  std::vector<SolidId> unbounded_;
  std::unique_ptr<Tree> tree_;
};

}  // namespace lagbench
