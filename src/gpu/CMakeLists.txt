# The loader is opened at run time, so that a machine without it gets a message and not a link error.
vkbench_layer(gpu USES shader LIBRARIES vulkan_headers TBB::tbb ${CMAKE_DL_LIBS})
target_compile_definitions(vkbench_gpu PRIVATE
  VULKAN_HPP_NO_CONSTRUCTORS VULKAN_HPP_NO_SETTERS VULKAN_HPP_NO_SPACESHIP_OPERATOR
  VULKAN_HPP_NO_SMART_HANDLE VULKAN_HPP_NO_TO_STRING)

find_package(Python3 3.9 REQUIRED)
set(tables ${CMAKE_CURRENT_BINARY_DIR}/registry.cpp)
set(inputs ${CMAKE_CURRENT_SOURCE_DIR}/generate_registry.py
  ${VKBENCH_VULKAN_REGISTRY} ${VKBENCH_SPIRV_GRAMMAR})
add_custom_command(OUTPUT ${tables} COMMAND Python3::Interpreter ${inputs} ${tables}
  DEPENDS ${inputs} VERBATIM)
target_sources(vkbench_gpu PRIVATE ${tables})
set_source_files_properties(${tables} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
