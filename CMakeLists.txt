cmake_minimum_required(VERSION 3.25)
project(lagbench VERSION 0.1.0 LANGUAGES CXX)

option(LAGBENCH_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(LAGBENCH_BENCHMARKS "Build the benchmarks" OFF)
option(LAGBENCH_UNITY "Compile each folder as one translation unit" OFF)
option(LAGBENCH_WERROR "Treat compiler warnings as errors" OFF)

set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

include(cmake/folders.cmake)

find_package(PkgConfig REQUIRED)
# find_package(Bullet) finds only the single-precision build.
pkg_check_modules(bullet REQUIRED IMPORTED_TARGET bullet-float64)
pkg_check_modules(xxhash REQUIRED IMPORTED_TARGET libxxhash>=0.8)
pkg_check_modules(inih REQUIRED IMPORTED_TARGET inih)
pkg_check_modules(meshes REQUIRED IMPORTED_TARGET tinygltf tinyobjloader_double)
# Debian's Recast comes with neither a CMake nor a pkg-config file.
foreach(library Recast Detour DetourCrowd)
  find_library(${library}_LIBRARY ${library} REQUIRED)
  list(APPEND recast_libraries ${${library}_LIBRARY})
endforeach()
find_package(benchmark REQUIRED)
find_package(CLI11 REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(pugixml REQUIRED)
find_package(Threads REQUIRED)
find_package(yaml-cpp REQUIRED)

add_subdirectory(sim)
add_subdirectory(harness)
add_subdirectory(reports)
add_subdirectory(tools/cli)

if(LAGBENCH_BENCHMARKS)
  add_subdirectory(tools/bench)
endif()
if(LAGBENCH_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
