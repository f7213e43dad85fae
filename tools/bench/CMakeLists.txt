add_executable(lagbench_bench ${PROJECT_SOURCE_DIR}/tests/support/allocations.cpp)
lagbench_add_sources(lagbench_bench)
target_compile_definitions(lagbench_bench PRIVATE LAGBENCH_ARENA="${PROJECT_SOURCE_DIR}/scenarios/examples/arena.yaml")
target_link_libraries(lagbench_bench PRIVATE lagbench::harness benchmark::benchmark_main)
