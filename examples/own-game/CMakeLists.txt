cmake_minimum_required(VERSION 3.25)
project(own_game LANGUAGES CXX)

find_package(lagbench REQUIRED)
find_package(GTest REQUIRED)

# All of lagbench's commands, with the game's abilities in them.
add_executable(game_bench main.cpp)
target_link_libraries(game_bench PRIVATE lagbench::cli)

add_executable(dash_test dash_test.cpp)
target_link_libraries(dash_test PRIVATE lagbench::harness GTest::gtest_main)
