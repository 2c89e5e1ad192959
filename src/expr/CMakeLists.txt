vkbench_layer(expr USES numerics)
