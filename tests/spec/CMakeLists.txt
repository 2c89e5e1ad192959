vkbench_tests(spec LABEL host LIBRARIES vkbench_spec)

# The oracle for the block formats.
file(GLOB ggml ${VKBENCH_TEST_DRIVER}/../ggml/lib/libggml-base.so)
target_compile_definitions(test_spec PRIVATE VKBENCH_GGML="${ggml}")
target_link_libraries(test_spec PRIVATE ${CMAKE_DL_LIBS})
