find_package(SPIRV-Tools-opt CONFIG REQUIRED)
find_package(spirv_cross_core CONFIG REQUIRED)

# Debian's shared shaderc has undefined symbols, and its static one leaves glslang out.
find_library(SHADERC_LIBRARY NAMES shaderc_combined shaderc NAMES_PER_DIR REQUIRED)
find_path(SHADERC_INCLUDE_DIR shaderc/shaderc.hpp REQUIRED)
set(shaderc ${SHADERC_LIBRARY})
if(SHADERC_LIBRARY MATCHES combined)
  find_package(glslang CONFIG REQUIRED)
  list(APPEND shaderc glslang::glslang glslang::SPIRV)
endif()

vkbench_layer(shader USES base LIBRARIES ${shaderc} SPIRV-Tools-opt spirv-cross-core)
target_include_directories(vkbench_shader SYSTEM PRIVATE ${SHADERC_INCLUDE_DIR})
