vkbench_layer(shader USES base)
