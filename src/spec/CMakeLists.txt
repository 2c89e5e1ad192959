find_package(yaml-cpp REQUIRED)
vkbench_layer(spec USES expr LIBRARIES
  $<IF:$<TARGET_EXISTS:yaml-cpp::yaml-cpp>,yaml-cpp::yaml-cpp,yaml-cpp>)
