vkbench_layer(sweep USES spec protocol report LIBRARIES TBB::tbb)
