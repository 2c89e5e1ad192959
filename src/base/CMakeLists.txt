pkg_check_modules(xxhash REQUIRED IMPORTED_TARGET libxxhash)
vkbench_layer(base LIBRARIES ${CMAKE_DL_LIBS} PkgConfig::xxhash)
file(RELATIVE_PATH data_from_program
  ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_DATADIR}/vkbench)
file(RELATIVE_PATH worker_from_program ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBEXECDIR}/vkbench)
target_compile_definitions(vkbench_base PRIVATE VKBENCH_DATA_FROM_PROGRAM="${data_from_program}"
  VKBENCH_WORKER_FROM_PROGRAM="${worker_from_program}")
# The capture layer is a shared library.
set_target_properties(vkbench_base PROPERTIES POSITION_INDEPENDENT_CODE ON)
