add_executable(lagbench_fuzz ${PROJECT_SOURCE_DIR}/tests/support/parsers.cpp)
lagbench_add_sources(lagbench_fuzz)
target_link_libraries(lagbench_fuzz PRIVATE lagbench::harness fmt::fmt)
target_link_options(lagbench_fuzz PRIVATE -fsanitize=fuzzer)
