#pragma once

#include "sim/movement/active_move.hpp"

namespace lagbench {

/// One sub-step of walking.
void walk(ActiveMove& active, double elapsed_s);

/// Carries a proxy along the ground at an unchanged velocity.
void extrapolate_walk(const Mover& mover, Pose& pose, double elapsed_s);

}  // namespace lagbench
