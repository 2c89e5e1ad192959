find_package(CLI11 REQUIRED)
vkbench_layer(cli USES sweep capture OPTIMIZE -Og LIBRARIES CLI11::CLI11)

add_executable(vkbench main.cpp)
target_link_libraries(vkbench PRIVATE vkbench_cli)
target_compile_definitions(vkbench PRIVATE VKBENCH_VERSION="${PROJECT_VERSION}")
add_dependencies(vkbench vkbench-worker vkbench-layer)
vkbench_compile_options(vkbench)
