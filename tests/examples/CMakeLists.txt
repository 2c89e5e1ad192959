vkbench_tests(examples LABEL device LIBRARIES vkbench_result vkbench_shader)

# NumPy itself writes and reads the .npy files. A distribution installs it for its own Python.
find_program(VKBENCH_PYTHON python3 HINTS /usr/bin REQUIRED)
target_compile_definitions(test_examples PRIVATE VKBENCH_PYTHON="${VKBENCH_PYTHON}")

find_program(glslang glslangValidator HINTS ${VKBENCH_TOOLCHAIN_PREFIXES} ENV VULKAN_SDK
  PATH_SUFFIXES bin NO_CACHE REQUIRED)
target_compile_definitions(test_examples PRIVATE VKBENCH_GLSLANG="${glslang}")
