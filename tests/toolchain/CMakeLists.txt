vkbench_tests(toolchain LABEL device LIBRARIES vkbench_result spirv_tools)
