#pragma once

#include "sim/movement/active_move.hpp"

namespace lagbench {

/// One sub-step of falling, which includes the rise of a jump.
void fall(ActiveMove& active, double elapsed_s);

/// Carries a proxy through the air under gravity alone.
void extrapolate_fall(const Mover& mover, Pose& pose, double elapsed_s);

}  // namespace lagbench
