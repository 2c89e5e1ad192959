pkg_check_modules(xxhash REQUIRED IMPORTED_TARGET libxxhash)
vkbench_layer(base LIBRARIES PkgConfig::xxhash)
file(RELATIVE_PATH data_from_program
  ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_DATADIR}/vkbench)
set_source_files_properties(files.cpp PROPERTIES
  COMPILE_DEFINITIONS VKBENCH_DATA_FROM_PROGRAM="${data_from_program}")
