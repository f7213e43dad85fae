#include "sim/movement/state.hpp"

namespace lagbench {

std::string_view name_of(Stance stance) { return stance == Stance::kCrouching ? "crouching" : "standing"; }

std::string_view name_of(Gait gait) {
  if (gait == Gait::kRunning) return "running";
  return gait == Gait::kWalking ? "walking" : "sprinting";
}

}  // namespace lagbench
