vkbench_layer(worker USES gpu sim protocol LIBRARIES TBB::tbb)

# A program of its own, so that commands that need no compiler start without loading one.
add_executable(vkbench-worker main.cpp)
target_link_libraries(vkbench-worker PRIVATE vkbench_worker)
vkbench_compile_options(vkbench-worker)
