#pragma once

#include <string>
#include "sim/world/level.hpp"

namespace lagbench {

/// The level as JSON for the replay: convex shapes, each given by its corners.
std::string level_picture_json(const Level& level);

}  // namespace lagbench
