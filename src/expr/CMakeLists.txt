find_package(pegtl REQUIRED)
vkbench_layer(expr USES numerics LIBRARIES taocpp::pegtl)
target_compile_options(vkbench_expr PRIVATE ${VKBENCH_LOOP_OPTIONS})
