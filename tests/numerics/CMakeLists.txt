vkbench_tests(numerics LABEL host LIBRARIES vkbench_numerics TBB::tbb)
