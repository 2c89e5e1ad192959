vkbench_layer(launch USES numerics)
