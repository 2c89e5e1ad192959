vkbench_layer(gpu USES shader)
