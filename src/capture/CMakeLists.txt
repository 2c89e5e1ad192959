vkbench_layer(capture USES recording sweep OPTIMIZE -Og)
