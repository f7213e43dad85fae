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

}  // namespace

std::vector<MovementPreset> built_in_movement_presets() {
  return {{"engine", "Unreal-style engine defaults, with crouching allowed: 600 cm/s, a 90 cm jump.", {}},
          {"third-person", "Like Unreal 5's C++ third-person template: 500 cm/s, a 250 cm jump, faces its input.",
           third_person()}};
}

}  // namespace lagbench
