find_package(cereal REQUIRED)
vkbench_layer(protocol USES launch result LIBRARIES cereal::cereal)
