#include "sim/movement/falling.hpp"

#include "sim/movement/air_path.hpp"
#include "sim/movement/jumping.hpp"
#include "sim/movement/velocity.hpp"

namespace lagbench {
namespace {

// Splitting off less than this would only chase rounding errors.
constexpr double kLeastSplitSeconds = 1e-6;

double air_control(const MovementSettings& settings, const Vec3& lateral_velocity) {
  const bool boosted = settings.air_control_boost_multiplier > 0 &&
                       length(lateral_velocity) < settings.air_control_boost_velocity_threshold;
  return boosted ? std::min(settings.air_control * settings.air_control_boost_multiplier, 1.0) : settings.air_control;
}

Vec3 lateral_velocity(const ActiveMove& active, double elapsed_s) {
  const MovementSettings& settings = active.settings;
  const Vec3 lateral = horizontal(active.pose.velocity);
  const Traction traction{analog_speed_limit(settings, active.pose.stance, active.analog),
                          settings.falling_lateral_friction, settings.braking_deceleration_falling};
  return next_velocity(lateral, horizontal(active.acceleration) * air_control(settings, lateral), traction, settings,
                       elapsed_s);
}

double vertical_velocity(const MovementSettings& settings, double before, double gravity, double elapsed_s) {
  return std::max(before + gravity * elapsed_s, -settings.terminal_velocity);
}

/// The sub-step's length, ended at `moment_s` if that lies within it.
double cut_at(ActiveMove& active, double moment_s, double elapsed_s) {
  const bool within = moment_s >= kLeastSplitSeconds && moment_s < elapsed_s;
  return within && active.split_sub_step(elapsed_s - moment_s) ? moment_s : elapsed_s;
}

}  // namespace

void fall(ActiveMove& active, double elapsed_s) {
  Pose& pose = active.pose;
  JumpState& jump = active.state.jump;

  // Cut where the curve changes, a flight is as high at any frame rate.
  const bool weightless = jump.hold_left > 0 && !active.settings.apply_gravity_while_jumping;
  const double gravity = weightless ? 0 : active.settings.gravity();
  if (weightless) elapsed_s = cut_at(active, jump.hold_left, elapsed_s);
  if (gravity < 0) elapsed_s = cut_at(active, pose.velocity.z / -gravity, elapsed_s);
  spend_jump_hold(jump, elapsed_s);

  const Vec3 lateral = lateral_velocity(active, elapsed_s);
  const Flight flight{
      .start_velocity = pose.velocity,
      .end_velocity = lateral + kUp * vertical_velocity(active.settings, pose.velocity.z, gravity, elapsed_s),
      .control = is_zero(active.acceleration) ? Vec3{} : lateral - horizontal(pose.velocity),
      .elapsed_s = elapsed_s};
  const AirPath path = follow_air(active.mover(), pose.position, flight);
  pose.position = path.end;
  pose.velocity = path.velocity;
  if (!path.landed) return;

  end_jump(jump);
  active.give_back(path.unused_s);
  active.set_mode(Mode::kWalking);
}

void extrapolate_fall(const Mover& mover, Pose& pose, double elapsed_s) {
  const MovementSettings& settings = mover.settings();
  Vec3 end_velocity = pose.velocity;
  end_velocity.z = vertical_velocity(settings, pose.velocity.z, settings.gravity(), elapsed_s);
  const AirPath path = follow_air(mover, pose.position, {pose.velocity, end_velocity, {}, elapsed_s});
  pose.position = path.end;
  pose.velocity = path.velocity;
  if (path.landed) pose.mode = Mode::kWalking;
}

}  // namespace lagbench
