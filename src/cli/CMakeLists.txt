find_package(CLI11 REQUIRED)
vkbench_layer(cli USES run report LIBRARIES CLI11::CLI11)

add_executable(vkbench main.cpp)
target_link_libraries(vkbench PRIVATE vkbench_cli)
target_compile_definitions(vkbench PRIVATE VKBENCH_VERSION="${PROJECT_VERSION}")
set_target_properties(vkbench PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
vkbench_compile_options(vkbench)
