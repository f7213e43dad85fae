# find_package(lagbench) gives lagbench::harness, lagbench::cli and lagbench::plugin.
#
# With COMPONENTS plugin, or in a project without C++, it gives only lagbench::plugin: one C header, which needs none of
# the libraries that lagbench links.
include(${CMAKE_CURRENT_LIST_DIR}/lagbench-plugin.cmake)
if(CMAKE_CXX_COMPILER_LOADED AND NOT "${lagbench_FIND_COMPONENTS}" STREQUAL "plugin")
  include(${CMAKE_CURRENT_LIST_DIR}/dependencies.cmake)
  include(${CMAKE_CURRENT_LIST_DIR}/lagbench-libraries.cmake)
endif()

foreach(lagbench_part IN LISTS lagbench_FIND_COMPONENTS)
  if(NOT TARGET lagbench::${lagbench_part} AND lagbench_FIND_REQUIRED_${lagbench_part})
    set(lagbench_FOUND FALSE)
    set(lagbench_NOT_FOUND_MESSAGE "There is no component ${lagbench_part}; use plugin or, with C++, harness or cli.")
  endif()
endforeach()
