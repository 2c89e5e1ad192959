vkbench_tests(elementwise LABEL device LIBRARIES vkbench_numerics vkbench_result)

add_subdirectory(references)
