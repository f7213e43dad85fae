add_executable(lagbench)
lagbench_add_sources(lagbench)
target_compile_definitions(lagbench PRIVATE LAGBENCH_VERSION="${PROJECT_VERSION}")
target_link_libraries(lagbench PRIVATE lagbench::reports CLI11::CLI11 fmt::fmt)
