#pragma once

#include <vector>

#include "harness/scenario/scenario.hpp"
#include "sim/netcode/connection.hpp"

namespace lagbench {

LinkPair make_links(const Player& player, std::uint64_t seed);

/// Each player's links, by PlayerId, with the luck that the scenario's seed gives them.
std::vector<LinkPair> make_links(const Scenario& scenario);

}  // namespace lagbench
