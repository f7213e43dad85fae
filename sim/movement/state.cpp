#include "sim/movement/state.hpp"

namespace lagbench {

const std::vector<std::string>& built_in_modes() {
  static const std::vector<std::string> kNames{"walking", "falling", "swimming", "flying", "none"};
  return kNames;
}

std::string_view name_of(Stance stance) { return stance == Stance::kCrouching ? "crouching" : "standing"; }

std::string_view name_of(Gait gait) {
  if (gait == Gait::kRunning) return "running";
  return gait == Gait::kWalking ? "walking" : "sprinting";
}

}  // namespace lagbench
