#pragma once

#include "harness/scenario/scenario.hpp"
#include "sim/core/digest.hpp"

namespace lagbench {

/// Feeds `digest` with every state, picture and packet of a run. Both arguments must outlive the run.
void digest_run(const Scenario& scenario, Digest& digest, Observers& observers);

}  // namespace lagbench
