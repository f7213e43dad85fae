#include "sim/movement/basing.hpp"

#include <utility>

#include "sim/movement/active_move.hpp"

namespace lagbench {

Pose in_world(Pose local, const World& world) {
  if (local.base == kWorldBase) return local;
  const Frame& frame = world.frame(local.base);
  local.position = frame.to_world(local.position);
  local.velocity = frame.axes.to_world(local.velocity);
  local.yaw = wrap_degrees(local.yaw + frame.yaw);
  return local;
}

Pose on_base(Pose pose, const World& world) {
  if (pose.base == kWorldBase) return pose;
  const Frame& frame = world.frame(pose.base);
  pose.position = frame.to_local(pose.position);
  pose.velocity = frame.axes.to_local(pose.velocity);
  pose.yaw = wrap_degrees(pose.yaw - frame.yaw);
  return pose;
}

Pose as_seen(const Pose& local, const World& world) {
  if (local.base == kWorldBase) return local;
  Pose pose = in_world(local, world);
  const Frame& frame = world.frame(pose.base);
  pose.velocity += frame.velocity + frame.spin_at(pose.position);
  return pose;
}

Move in_world(Move move, const World& world) {
  if (move.base == kWorldBase) return move;
  const Frame& frame = world.frame(std::exchange(move.base, kWorldBase));
  move.acceleration = frame.axes.to_world(move.acceleration);
  move.view.yaw = wrap_degrees(move.view.yaw + frame.yaw);
  return move;
}

void ride_base(ActiveMove& active) {
  Pose& pose = active.pose;
  if (pose.base == kWorldBase) return;
  const World& world = active.context.world.peer();
  const Vec3 before = world.previous_frame(pose.base).to_world(pose.position);
  pose = in_world(pose, world);

  const Sweep carried = active.mover().sweep(before, pose.position - before);
  if (carried.hit && world.base_of(carried.hit->solid) != pose.base) pose.position = carried.end;
}

void board_base(ActiveMove& active, BaseId base) {
  Pose& pose = active.pose;
  pose.base = base;
  if (base == kWorldBase) return;
  const Frame& frame = active.context.world.peer().frame(base);
  pose.velocity -= horizontal(frame.velocity + frame.spin_at(pose.position));
}

void leave_base(ActiveMove& active) {
  Pose& pose = active.pose;
  if (pose.base == kWorldBase) return;
  const MovementSettings& settings = active.settings;
  const Frame& frame = active.context.world.peer().frame(std::exchange(pose.base, kWorldBase));
  const Vec3 velocity =
      frame.velocity + (settings.impart_base_angular_velocity ? frame.spin_at(pose.position) : Vec3{});
  pose.velocity += {settings.impart_base_velocity_x ? velocity.x : 0, settings.impart_base_velocity_y ? velocity.y : 0,
                    settings.impart_base_velocity_z ? velocity.z : 0};
}

}  // namespace lagbench
