vkbench_tests(shader LABEL host LIBRARIES vkbench_shader spirv_tools spirv_headers)
