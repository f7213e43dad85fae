#pragma once

#include <vector>

#include "sim/net/fate_script.hpp"
#include "sim/net/profile.hpp"

namespace lagbench {

/// All that a scenario says of one direction of a link.
struct LinkSetup {
  LinkProfile profile;
  std::vector<FateOverride> overrides;
};

}  // namespace lagbench
