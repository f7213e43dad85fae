cmake_minimum_required(VERSION 3.25)
project(wall_run LANGUAGES CXX)

find_package(lagbench REQUIRED COMPONENTS plugin)

add_library(wall_run MODULE wall_run.cpp)
target_compile_features(wall_run PRIVATE cxx_std_20)
target_link_libraries(wall_run PRIVATE lagbench::plugin)
