find_package(pegtl REQUIRED)
vkbench_layer(expr USES launch LIBRARIES taocpp::pegtl)
target_compile_options(vkbench_expr PRIVATE ${VKBENCH_LOOP_OPTIONS})

# The loops over a tile, where a reference's time goes.
set(loops accumulator.cpp lanes.cpp machine.cpp machine_access.cpp operators.cpp walk.cpp)
set_source_files_properties(${loops} PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Release>:-O3>)
