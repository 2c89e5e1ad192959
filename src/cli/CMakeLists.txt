vkbench_layer(cli USES run report)
