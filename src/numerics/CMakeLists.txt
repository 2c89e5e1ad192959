vkbench_layer(numerics USES base)
