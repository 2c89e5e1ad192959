find_package(SPIRV-Tools-opt CONFIG REQUIRED)
find_package(spirv_cross_core CONFIG REQUIRED)
vkbench_tests(shader LABEL host LIBRARIES vkbench_shader SPIRV-Tools-opt spirv-cross-core)
