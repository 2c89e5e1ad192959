vkbench_layer(result USES base)
