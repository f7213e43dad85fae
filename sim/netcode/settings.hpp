#pragma once

#include <cstdint>
#include <optional>

#include "sim/core/time.hpp"

namespace lagbench {

// Each setting's unit, range and meaning are declared with its scenario key, in harness/scenario/netcode_keys.cpp.

enum class Smoothing : std::uint8_t { kDisabled, kLinear, kExponential };

enum class SmoothAnchor : std::uint8_t { kFeet, kCenter };

struct NetcodeSettings {
  std::optional<double> send_rate;
  std::optional<double> stationary_send_rate;
  int saved_move_limit = 96;
  bool replay = true;
  bool combine_moves = true;
  bool resend_important = true;
  Time max_move_delta_time = 125ms;

  bool check_errors = true;
  double position_tolerance = 1.732;
  Time ack_interval = 100ms;
  Time correction_interval = 100ms;
  Time large_correction_interval = 50ms;
  double large_correction_distance = 15;
  Time forced_update_after = 250ms;
  Time forced_update_limit = 1s;

  Smoothing smoothing = Smoothing::kExponential;
  SmoothAnchor smooth_anchor = SmoothAnchor::kFeet;
  Time smooth_location_time = 100ms;
  Time smooth_rotation_time = 50ms;
  double max_smooth_distance = 256;
  double no_smooth_distance = 384;
  Time owner_smoothing{};
};

struct ServerSettings {
  double tick_rate = 30;
  double replication_rate = 100;
};

}  // namespace lagbench
