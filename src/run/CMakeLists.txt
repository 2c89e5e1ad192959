find_package(cereal REQUIRED)
vkbench_layer(run USES spec gpu result LIBRARIES TBB::tbb cereal::cereal)
