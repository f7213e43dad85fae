#include "tools/cli/command.hpp"

namespace lagbench::cli {

std::vector<Command> network_commands() { return {}; }

}  // namespace lagbench::cli
