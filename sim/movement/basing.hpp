#pragma once

#include "sim/movement/move.hpp"
#include "sim/movement/state.hpp"

namespace lagbench {

// Between moves, a rider's pose is in its platform's frame, which is all that carries it. Each peer has the platform
// somewhere else, and yet one move gives the same local result on all of them. Within a move, the pose is in the world.

class ActiveMove;

/// A local pose in world coordinates. It keeps its base's id, and its velocity still leaves out the base's.
Pose in_world(Pose local, const World& world);

/// The reverse.
Pose on_base(Pose pose, const World& world);

/// A local pose as an onlooker sees it: in the world, and with its base's velocity.
Pose as_seen(const Pose& local, const World& world);

/// A local pose in the world, and no longer on its base.
inline Pose unbased(const Pose& local, const World& world) {
  Pose pose = in_world(local, world);
  pose.base = kWorldBase;
  return pose;
}

/// A move with its directions in the world's axes.
Move in_world(Move move, const World& world);

/// Begins a move: brings the pose into the world, as far as the level lets its base carry it.
void ride_base(ActiveMove& active);

/// On landing. The velocity loses the base's, or a jump would gain it twice.
void board_base(ActiveMove& active, BaseId base);

/// The velocity gains the base's.
void leave_base(ActiveMove& active);

}  // namespace lagbench
