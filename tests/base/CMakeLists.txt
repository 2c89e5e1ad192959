vkbench_tests(base LABEL host)
