# Warnings, and IEEE arithmetic that gives the same bits on every machine. Optimising is most of a
# build's time, so a target gets -O1 unless it gives another level.
function(vkbench_compile_options target)
  set(level ${ARGN} -O1)
  list(GET level 0 level)
  if(NOT MSVC)
    target_compile_options(${target} PRIVATE
      -Wall -Wextra -Wshadow -Wconversion -Wno-sign-conversion -Wno-missing-field-initializers
      -ffp-contract=off $<$<CONFIG:Release>:${level}>)
  endif()
  set_target_properties(${target} PROPERTIES COMPILE_WARNING_AS_ERROR ${VKBENCH_WERROR})
endfunction()

# Makes the calling folder of src/ the library vkbench_NAME. A layer finds only the headers of the
# layers in USES, so an include in the wrong direction fails to build.
function(vkbench_layer name)
  cmake_parse_arguments(PARSE_ARGV 1 layer "" OPTIMIZE "USES;LIBRARIES")
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp *.h)
  list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
  add_library(vkbench_${name} STATIC ${sources})
  set_target_properties(vkbench_${name} PROPERTIES LINKER_LANGUAGE CXX)

  set(headers ${PROJECT_BINARY_DIR}/layers/${name})
  file(MAKE_DIRECTORY ${headers})
  file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR} ${headers}/${name} SYMBOLIC)
  target_include_directories(vkbench_${name} PUBLIC ${headers})

  list(TRANSFORM layer_USES PREPEND vkbench_)
  target_link_libraries(vkbench_${name} PUBLIC ${layer_USES} fmt::fmt PRIVATE ${layer_LIBRARIES})
  vkbench_compile_options(vkbench_${name} ${layer_OPTIMIZE})
endfunction()
