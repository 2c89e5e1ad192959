file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(host_bench EXCLUDE_FROM_ALL ${sources})
target_link_libraries(host_bench PRIVATE vkbench_expr benchmark::benchmark TBB::tbb)
vkbench_compile_options(host_bench -O2)
