vkbench_tests(result LABEL host LIBRARIES vkbench_result)
