vkbench_tests(capture LABEL device LIBRARIES vkbench_result)

add_executable(captured_program program/main.cpp program/engine.cpp)
target_link_libraries(captured_program PRIVATE vulkan_headers Threads::Threads ${CMAKE_DL_LIBS})
target_compile_definitions(captured_program PRIVATE VULKAN_HPP_NO_CONSTRUCTORS VULKAN_HPP_NO_SETTERS
  VULKAN_HPP_NO_SPACESHIP_OPERATOR VULKAN_HPP_NO_SMART_HANDLE VULKAN_HPP_NO_TO_STRING
  VKBENCH_MODULES="${CMAKE_CURRENT_BINARY_DIR}/")
vkbench_compile_options(captured_program -O0)
add_dependencies(test_capture captured_program)

file(GLOB shaders program/*.comp)
foreach(shader ${shaders})
  cmake_path(GET shader STEM name)
  add_custom_command(OUTPUT ${name}.spv DEPENDS ${shader} VERBATIM
    COMMAND ${VKBENCH_GLSLANG} --quiet -V --target-env vulkan1.2 ${shader} -o ${name}.spv)
  target_sources(captured_program PRIVATE ${name}.spv)
endforeach()

file(GLOB llama ${VKBENCH_TEST_DRIVER}/../ggml/bin)
target_compile_definitions(test_capture PRIVATE VKBENCH_LLAMA="${llama}"
  VKBENCH_PYTHON="${VKBENCH_PYTHON}")
