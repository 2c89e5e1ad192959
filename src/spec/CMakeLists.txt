vkbench_layer(spec USES expr)
