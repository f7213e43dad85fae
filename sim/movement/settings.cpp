#include "sim/movement/settings.hpp"

namespace lagbench {
namespace {

MovementSettings third_person() {
  MovementSettings settings;
  settings.capsule_radius = 42;
  settings.capsule_half_height = 96;
  settings.max_walk_speed = 500;
  settings.min_analog_walk_speed = 20;
  settings.braking_deceleration_walking = 2000;
  settings.braking_deceleration_falling = 1500;
  settings.jump_z_velocity = 700;
  settings.air_control = 0.35;
  settings.orient_rotation_to_movement = true;
  settings.rotation_rate = 500;
  return settings;
}

MovementSettings als() {
  MovementSettings settings;
  settings.capsule_radius = 35;
  settings.capsule_half_height = 90;
  settings.crouched_half_height = 60;
  settings.max_acceleration = 1500;
  settings.air_control = 0.15;
  settings.min_analog_walk_speed = 25;
  settings.perch_radius_threshold = 20;
  settings.perch_additional_height = 0;
  settings.braking_friction_factor = 0;
  settings.can_walk_off_ledges_when_crouching = true;
  return settings;
}

}  // namespace

std::vector<MovementPreset> built_in_movement_presets() {
  return {{"engine", "Unreal-style engine defaults, with crouching allowed: 600 cm/s, a 90 cm jump.", {}},
          {"third-person", "Like Unreal 5's C++ third-person template: 500 cm/s, a 250 cm jump, faces its input.",
           third_person()},
          {"als",
           "Like the ALS Community plug-in: turns on the ability gait, with its speeds and curves.",
           als(),
           {"gait"}}};
}

}  // namespace lagbench
