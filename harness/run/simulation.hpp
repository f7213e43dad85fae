#pragma once

#include "harness/scenario/scenario.hpp"

namespace lagbench {

/// Only this many clients keep and draw proxies: spectators first, then players in order.
inline constexpr std::size_t kMostViewers = 8;

/// Wires up a scenario's peers and links, and drives them to its end. It measures nothing.
void simulate(const Scenario& scenario, const Observers& observers);

}  // namespace lagbench
