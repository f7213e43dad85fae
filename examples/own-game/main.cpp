#include <lagbench/program.hpp>

#include "my_dash.hpp"

int main(int argc, char** argv) {
  lagbench::Registry registry = lagbench::built_in_registry();
  lagbench::add_ability(registry, my_dash());
  return lagbench::run_program(argc, argv, registry);
}
