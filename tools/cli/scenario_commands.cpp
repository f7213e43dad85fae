#include "tools/cli/command.hpp"
#include "tools/cli/init.hpp"

namespace lagbench::cli {

std::vector<Command> scenario_commands() {
  return {run_command(),   check_command(), accept_command(), validate_command(),
          score_command(), init_command(),  list_command(),   schema_command()};
}

}  // namespace lagbench::cli
