#include "tools/cli/command.hpp"

namespace lagbench::cli {

Command net_command();

std::vector<Command> network_commands() { return {net_command()}; }

}  // namespace lagbench::cli
