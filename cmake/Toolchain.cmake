# Finds the shader toolchain and the Khronos headers: in the folders given, where scripts/setup.sh
# puts conda-forge's, then in a Vulkan SDK, then on the system.
set(VKBENCH_TOOLCHAIN_PREFIXES "" CACHE STRING "Where shaderc and the Khronos headers are")
set(prefixes ${VKBENCH_TOOLCHAIN_PREFIXES} $ENV{VULKAN_SDK})

# Makes NAME a target with the folder that holds HEADER, and with the first of the LIBRARY names.
function(vkbench_find name header)
  cmake_parse_arguments(PARSE_ARGV 2 wanted "" "" LIBRARY)
  add_library(${name} INTERFACE IMPORTED GLOBAL)
  find_path(${name}_INCLUDE_DIR ${header} HINTS ${prefixes} PATH_SUFFIXES include REQUIRED)
  target_include_directories(${name} INTERFACE ${${name}_INCLUDE_DIR})
  if(wanted_LIBRARY)
    find_library(${name}_LIBRARY NAMES ${wanted_LIBRARY} NAMES_PER_DIR
      HINTS ${prefixes} PATH_SUFFIXES lib REQUIRED)
    target_link_libraries(${name} INTERFACE ${${name}_LIBRARY})
  endif()
endfunction()

vkbench_find(vulkan_headers vulkan/vulkan_raii.hpp)
vkbench_find(spirv_headers spirv/unified1/spirv.hpp)
vkbench_find(spirv_tools spirv-tools/libspirv.hpp LIBRARY SPIRV-Tools)
vkbench_find(spirv_optimizer spirv-tools/optimizer.hpp LIBRARY SPIRV-Tools-opt)
vkbench_find(shader_compiler shaderc/shaderc.hpp LIBRARY shaderc_combined shaderc_shared shaderc)
target_link_libraries(spirv_optimizer INTERFACE spirv_tools)

# Debian's shared shaderc has undefined symbols, and its static one leaves glslang out.
if(shader_compiler_LIBRARY MATCHES combined)
  find_package(SPIRV-Tools-opt CONFIG REQUIRED HINTS ${prefixes})
  find_package(glslang CONFIG REQUIRED HINTS ${prefixes})
  target_link_libraries(shader_compiler INTERFACE glslang::glslang glslang::SPIRV)
endif()

find_file(VKBENCH_VULKAN_REGISTRY vk.xml
  PATHS ${vulkan_headers_INCLUDE_DIR}/../share/vulkan/registry NO_DEFAULT_PATH REQUIRED)
set(VKBENCH_SPIRV_GRAMMAR ${spirv_headers_INCLUDE_DIR}/spirv/unified1/spirv.core.grammar.json)
