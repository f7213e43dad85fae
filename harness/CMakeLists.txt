add_library(lagbench_harness STATIC)
add_library(lagbench::harness ALIAS lagbench_harness)
lagbench_add_sources(lagbench_harness)
target_link_libraries(
  lagbench_harness
  PUBLIC lagbench::sim lagbench::plugin
  PRIVATE fmt::fmt $<BUILD_INTERFACE:nlohmann_json::nlohmann_json> Threads::Threads yaml-cpp benchmark::benchmark
          PkgConfig::lagbench_inih PkgConfig::lagbench_meshes PkgConfig::lagbench_utf8proc lagbench::recast
          ${CMAKE_DL_LIBS})
target_compile_definitions(lagbench_harness PRIVATE TINYOBJLOADER_USE_DOUBLE)
