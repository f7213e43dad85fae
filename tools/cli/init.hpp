#pragma once

#include "tools/cli/command.hpp"

namespace lagbench::cli {

Command init_command();

}  // namespace lagbench::cli
