vkbench_tests(sweep LABEL host LIBRARIES vkbench_sweep vkbench_worker)
