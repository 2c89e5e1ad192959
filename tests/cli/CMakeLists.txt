vkbench_tests(cli LABEL device LIBRARIES vkbench_result)
