find_package(cereal REQUIRED)
vkbench_layer(recording USES launch LIBRARIES cereal::cereal)
set_target_properties(vkbench_recording PROPERTIES POSITION_INDEPENDENT_CODE ON)
