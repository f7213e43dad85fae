#pragma once

#include "sim/movement/context.hpp"

namespace lagbench {

/// Runs one move of the character model.
void step(State& state, const Move& move, Context& context);

}  // namespace lagbench
