#pragma once

#include "sim/movement/extension.hpp"

namespace lagbench::sprint {

Extension extension();

}  // namespace lagbench::sprint
