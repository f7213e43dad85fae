cmake_minimum_required(VERSION 3.25)
project(arena LANGUAGES C)

find_package(lagbench REQUIRED COMPONENTS plugin)

add_library(arena MODULE arena.c)
target_link_libraries(arena PRIVATE lagbench::plugin m)
