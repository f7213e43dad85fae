add_library(lagbench_plugin INTERFACE)
add_library(lagbench::plugin ALIAS lagbench_plugin)
target_include_directories(lagbench_plugin INTERFACE $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}>
                                                     $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
# A fused multiply-add rounds differently, and GCC 12's vectoriser makes them whatever -ffp-contract says.
target_compile_options(
  lagbench_plugin INTERFACE $<$<COMPILE_LANGUAGE:C,CXX>:-ffp-contract=off>
                            $<$<OR:$<COMPILE_LANG_AND_ID:C,GNU>,$<COMPILE_LANG_AND_ID:CXX,GNU>>:-fno-tree-vectorize>)
