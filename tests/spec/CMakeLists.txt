vkbench_tests(spec LABEL host LIBRARIES vkbench_spec)
