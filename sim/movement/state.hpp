#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include "sim/core/vec3.hpp"
#include "sim/world/world_view.hpp"

namespace lagbench {

/// The values travel in packets, so they never change. A Loadout numbers custom modes from kFirstCustom.
enum class Mode : std::uint8_t { kWalking = 0, kFalling = 1, kSwimming = 2, kFlying = 3, kNone = 4, kFirstCustom = 16 };
enum class Stance : std::uint8_t { kStanding, kCrouching };
enum class Gait : std::uint8_t { kWalking, kRunning, kSprinting };

/// By the values of Mode.
const std::vector<std::string>& built_in_modes();
std::string_view name_of(Stance stance);
std::string_view name_of(Gait gait);

/// What others can see of a character.
struct Pose {
  Vec3 position;  ///< Of the feet, in the base's frame.
  Vec3 velocity;
  double yaw = 0;
  BaseId base = kWorldBase;
  Mode mode = Mode::kFalling;
  Stance stance = Stance::kStanding;
  Gait gait = Gait::kRunning;
  std::uint8_t teleports = 0;  ///< Counts them, so that a jump can be told from an error.

  friend bool operator==(const Pose&, const Pose&) = default;
};

struct JumpState {
  double hold_left = 0;    ///< Seconds for which holding the key still lifts.
  std::uint8_t count = 0;  ///< Since the last landing.
  bool key_was_held = false;
};

/// All that a rewind restores. Anything else that a step reads must be the same whenever that step is run.
struct State {
  Pose pose;
  JumpState jump;
  std::array<std::byte, 384> block{};  ///< Sliced among the extensions' fields.
};

static_assert(std::is_trivially_copyable_v<State> && std::is_standard_layout_v<State>);

}  // namespace lagbench
