vkbench_layer(report USES result)
