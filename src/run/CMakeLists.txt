vkbench_layer(run USES spec gpu result)
