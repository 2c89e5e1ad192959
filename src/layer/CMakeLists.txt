vkbench_layer(layer USES recording LIBRARIES vulkan_headers)
set_target_properties(vkbench_layer PROPERTIES POSITION_INDEPENDENT_CODE ON)

# It is loaded into users' programs, so it shows one symbol. It stays loaded between instances, to
# remember what it has seen.
set(folder ${PROJECT_BINARY_DIR}/capture_layer)
add_library(vkbench-layer MODULE main.cpp)
target_link_libraries(vkbench-layer PRIVATE vkbench_layer vulkan_headers)
target_link_options(vkbench-layer PRIVATE
  $<$<PLATFORM_ID:Linux>:LINKER:--exclude-libs=ALL,--as-needed,-z,nodelete>)
set_target_properties(vkbench-layer PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${folder}
  CXX_VISIBILITY_PRESET hidden)
vkbench_compile_options(vkbench-layer)
configure_file(manifest.json ${folder}/manifest.json COPYONLY)
