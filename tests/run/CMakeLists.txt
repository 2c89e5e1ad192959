vkbench_tests(run LABEL host LIBRARIES vkbench_run)
