find_package(Vulkan REQUIRED)
# The loader is opened at run time, so that a machine without it gets a message and not a link error.
vkbench_layer(gpu USES shader LIBRARIES Vulkan::Headers TBB::tbb ${CMAKE_DL_LIBS})
target_compile_definitions(vkbench_gpu PRIVATE
  VULKAN_HPP_NO_CONSTRUCTORS VULKAN_HPP_NO_SETTERS VULKAN_HPP_NO_SPACESHIP_OPERATOR)
