#pragma once

#include <cstdint>
#include "tests/support/play.hpp"

namespace lagbench {

/// Overrides that put a few settings of a scenario at an end of their range, and for odd seeds an event that
/// sets abilities' fields far out of theirs. The loader may refuse them.
Sets extreme_settings(const ScenarioFile& file, std::uint64_t seed);

}  // namespace lagbench
