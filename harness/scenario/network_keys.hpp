#pragma once

#include "harness/registry.hpp"
#include "harness/scenario/section.hpp"

namespace lagbench {

struct Network {
  LinkProfile up;
  LinkProfile down;
};

Form network_form(const Registry& registry);
/// Lays a `network` map over what earlier layers have set.
void read_network(const Node& map, const Registry& registry, Network& network, Warnings& warnings);

}  // namespace lagbench
