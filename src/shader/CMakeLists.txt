vkbench_layer(shader USES launch OPTIMIZE -Og
  LIBRARIES shader_compiler spirv_optimizer spirv_headers)
