#include "tools/cli/command.hpp"

namespace lagbench::cli {

std::vector<Command> experiment_commands() { return {}; }

}  // namespace lagbench::cli
