#pragma once

#include <string>
#include "harness/experiments/compare.hpp"
#include "harness/experiments/sweep.hpp"

namespace lagbench {

/// Heat maps, and curves with their intervals. It names no path, so merged shards give the same bytes as one sweep.
std::string sweep_page(const SweepResult& sweep);

/// Each metric's paired difference, with its interval.
std::string comparison_page(const PairedComparison& comparison);

}  // namespace lagbench
