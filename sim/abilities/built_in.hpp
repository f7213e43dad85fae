#pragma once

#include <vector>

#include "sim/movement/extension.hpp"

namespace lagbench {

/// The abilities that come with lagbench. They use nothing that a user's own cannot.
std::vector<Extension> built_in_abilities();

}  // namespace lagbench
