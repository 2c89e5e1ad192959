vkbench_tests(examples LABEL device LIBRARIES vkbench_result vkbench_shader)

# NumPy itself writes and reads the .npy files. A distribution installs it for its own Python.
find_program(VKBENCH_PYTHON python3 HINTS /usr/bin REQUIRED)
target_compile_definitions(test_examples PRIVATE VKBENCH_PYTHON="${VKBENCH_PYTHON}")
