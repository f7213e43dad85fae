#include "tools/cli/experiment_options.hpp"

namespace lagbench::cli {

std::vector<Command> experiment_commands() {
  return {sweep_command(),   merge_command(),  compare_command(), limit_command(),
          explain_command(), shrink_command(), bench_command()};
}

}  // namespace lagbench::cli
