vkbench_tests(examples LABEL device LIBRARIES vkbench_result vkbench_shader)
target_compile_definitions(test_examples PRIVATE VKBENCH_PYTHON="${VKBENCH_PYTHON}"
  VKBENCH_GLSLANG="${VKBENCH_GLSLANG}")
