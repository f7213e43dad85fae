#pragma once

#include <string>

#include "harness/experiments/subject.hpp"
#include "harness/metrics/sample.hpp"

// Wording that the experiments' reports share.

namespace lagbench {

/// With about three significant digits, but never fewer than its whole part.
std::string short_number(double value);

/// `12.3 ± 1.4`: the mean, and the half-width of its interval if it has one.
std::string mean_text(const Statistics& statistics);

/// `seed 3` or `seeds 1 to 20`
std::string seeds_text(const SeedRange& seeds);

/// The options of `run` that make this choice, each after a space.
std::string options_for(const Choice& choice);

/// A bar, the count, and the time left at the pace so far. It has no line end.
std::string progress_line(std::size_t done, std::size_t total, double elapsed_s);

}  // namespace lagbench
