#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "sim/core/time.hpp"

namespace lagbench {

/// Up is from a client to the server.
enum class Direction : std::uint8_t { kUplink, kDownlink };

constexpr std::string_view name_of(Direction direction) { return direction == Direction::kUplink ? "up" : "down"; }

/// What one direction of a link does to packets. The default is perfect. Chances are from 0 to 1.
struct LinkProfile {
  Time delay{};
  Time jitter{};
  bool keep_order = true;
  double loss = 0;
  std::optional<double> loss_burst;  ///< The mean length of a run of losses; without one, losses are independent.
  double duplicate = 0;
};

/// The shortest mean run of losses that can add up to `loss`: the one that independent losses have.
constexpr double shortest_loss_burst(double loss) { return 1 / (1 - loss); }

struct NetworkPreset {
  std::string name;
  std::string help;
  LinkProfile up;
  LinkProfile down;
};

/// Goldens rest on these figures, so a released preset never changes.
std::vector<NetworkPreset> built_in_network_presets();

}  // namespace lagbench
