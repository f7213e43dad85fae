#include <lagbench/program.hpp>

int main(int argc, char** argv) { return lagbench::run_program(argc, argv, lagbench::built_in_registry()); }
