#include "sim/movement/walking.hpp"

#include "sim/movement/ground_path.hpp"
#include "sim/movement/velocity.hpp"

namespace lagbench {
namespace {

bool may_leave_ledges(const MovementSettings& settings, Stance stance) {
  return settings.can_walk_off_ledges && (stance == Stance::kStanding || settings.can_walk_off_ledges_when_crouching);
}

Vec3 ground_velocity(const ActiveMove& active, double elapsed_s) {
  const MovementSettings& settings = active.settings;
  const Traction traction{analog_speed_limit(settings, active.pose.stance, active.analog), settings.ground_friction,
                          settings.braking_deceleration_walking};
  return next_velocity(horizontal(active.pose.velocity), horizontal(active.acceleration), traction, settings,
                       elapsed_s);
}

}  // namespace

void walk(ActiveMove& active, double elapsed_s) {
  Pose& pose = active.pose;
  const Mover mover = active.mover();
  // Found afresh, not kept in the state: after a correction the owner then has the very floor that the server had.
  const std::optional<Floor> floor = find_floor_within_step(mover, pose.position);
  if (!floor) {
    active.give_back(elapsed_s);
    active.set_mode(Mode::kFalling);
    return;
  }

  pose.velocity = ground_velocity(active, elapsed_s);
  const GroundPath path = follow_ground(mover, pose.position, *floor, pose.velocity * elapsed_s);
  if (path.slid) pose.velocity = path.achieved / elapsed_s;

  if (const auto next_floor = path.end == pose.position ? floor : find_floor_within_step(mover, path.end)) {
    pose.position = hover_over(mover, path.end, *next_floor);
  } else if (may_leave_ledges(active.settings, pose.stance)) {
    pose.position = path.end;
    active.set_mode(Mode::kFalling);
  } else {
    pose.velocity = {};
  }
}

void extrapolate_walk(const Mover& mover, Pose& pose, double elapsed_s) {
  if (is_zero(pose.velocity)) return;
  const Floor level_ground{kFloorGap, pose.position.z - kFloorGap, kUp};
  pose.position = follow_ground(mover, pose.position, level_ground, horizontal(pose.velocity) * elapsed_s).end;
  if (const std::optional<Floor> floor = find_floor_within_step(mover, pose.position)) {
    pose.position = hover_over(mover, pose.position, *floor);
  } else {
    pose.mode = Mode::kFalling;
  }
}

}  // namespace lagbench
