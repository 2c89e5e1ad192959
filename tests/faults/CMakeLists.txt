vkbench_tests(faults LABEL device LIBRARIES vkbench_result)
