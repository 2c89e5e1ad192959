vkbench_tests(init LABEL device)
