#pragma once

#include <string>

#include "harness/shrink/shrink.hpp"
#include "reports/terminal.hpp"

namespace lagbench {

std::string shrink_text(const ShrunkScenario& shrunk, const Painter& paint);

}  // namespace lagbench
