find_package(cereal REQUIRED)
vkbench_layer(protocol USES expr result LIBRARIES cereal::cereal)
