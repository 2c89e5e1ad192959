vkbench_tests(simulator LABEL host LIBRARIES vkbench_sim vkbench_report)
