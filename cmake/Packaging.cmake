# `cmake --install`, and `cpack` for a .deb and a .tar.gz. The program finds its specs and shaders
# relative to itself, so an installation can be moved.
set(private ${CMAKE_INSTALL_LIBEXECDIR}/vkbench)
file(RELATIVE_PATH private_from_program ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_PREFIX}/${private})
set_target_properties(vkbench PROPERTIES INSTALL_RPATH $ORIGIN/${private_from_program})
set_target_properties(vkbench-worker PROPERTIES INSTALL_RPATH $ORIGIN)
install(TARGETS vkbench RUNTIME_DEPENDENCY_SET libraries)
install(TARGETS vkbench-worker RUNTIME_DEPENDENCY_SET libraries DESTINATION ${private})
set_target_properties(vkbench-layer PROPERTIES INSTALL_RPATH $ORIGIN/..)
install(TARGETS vkbench-layer DESTINATION ${private}/capture_layer)
install(FILES src/layer/manifest.json DESTINATION ${private}/capture_layer)

# OpenBLAS is loaded at the first matrix product. An RPATH, unlike a RUNPATH, serves what that needs too.
file(REAL_PATH ${pkgcfg_lib_openblas_openblas} openblas_file)
add_library(openblas SHARED IMPORTED)
set_target_properties(openblas PROPERTIES IMPORTED_LOCATION ${openblas_file})
install(IMPORTED_RUNTIME_ARTIFACTS openblas RUNTIME_DEPENDENCY_SET libraries
  DESTINATION ${private} COMPONENT tarball EXCLUDE_FROM_ALL)
cmake_path(GET openblas_file FILENAME openblas_file)
install(CODE "file(CREATE_LINK ${openblas_file}
  \$ENV{DESTDIR}\${CMAKE_INSTALL_PREFIX}/${private}/libopenblas.so.0 SYMBOLIC)"
  COMPONENT tarball EXCLUDE_FROM_ALL)
foreach(program vkbench vkbench-worker)
  target_link_options(${program} PRIVATE $<$<PLATFORM_ID:Linux>:LINKER:--disable-new-dtags>)
endforeach()

# Every installation carries the libraries that are not the system's, and the tarball the system's
# too. The C and C++ runtimes stay out: a driver shares them, and may need newer ones than ours.
set(runtimes ^ld-linux "^lib(c|m|dl|rt|pthread|gcc_s|stdc\\+\\+)\\.so")
set(system "^(/usr)?/lib")
install(RUNTIME_DEPENDENCY_SET libraries DESTINATION ${private}
  PRE_EXCLUDE_REGEXES ${runtimes} POST_EXCLUDE_REGEXES ${system})
install(RUNTIME_DEPENDENCY_SET libraries DESTINATION ${private} COMPONENT tarball EXCLUDE_FROM_ALL
  PRE_EXCLUDE_REGEXES ${runtimes} POST_INCLUDE_REGEXES ${system} POST_EXCLUDE_REGEXES .)

# Each carried library's licence, from conda's cache or from Debian's package.
foreach(prefix ${VKBENCH_TOOLCHAIN_PREFIXES})
  foreach(package shaderc glslang spirv-tools)
    file(GLOB records ${prefix}/conda-meta/${package}-[0-9]*.json)
    foreach(record ${records})
      file(READ ${record} text)
      string(JSON cache GET "${text}" extracted_package_dir)
      install(DIRECTORY ${cache}/info/licenses/ OPTIONAL
        DESTINATION ${CMAKE_INSTALL_DOCDIR}/licenses/${package})
    endforeach()
  endforeach()
endforeach()
foreach(package benchmark csv fmt minizip openblas pugixml sleef tbb xxhash yaml-cpp)
  install(FILES /usr/share/doc/lib${package}-dev/copyright OPTIONAL
    DESTINATION ${CMAKE_INSTALL_DOCDIR}/licenses/${package} COMPONENT tarball EXCLUDE_FROM_ALL)
endforeach()

install(FILES /usr/share/doc/libgfortran5/copyright OPTIONAL
  DESTINATION ${CMAKE_INSTALL_DOCDIR}/licenses/gfortran COMPONENT tarball EXCLUDE_FROM_ALL)

install(DIRECTORY configs kernels DESTINATION ${CMAKE_INSTALL_DATADIR}/vkbench)
install(DIRECTORY docs examples results DESTINATION ${CMAKE_INSTALL_DOCDIR})
install(FILES README.md CHANGELOG.md LICENSE packaging/copyright DESTINATION ${CMAKE_INSTALL_DOCDIR})
install(FILES packaging/vkbench.bash RENAME vkbench
  DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)

set(CPACK_GENERATOR TGZ)
find_program(DPKG_SHLIBDEPS dpkg-shlibdeps)
if(DPKG_SHLIBDEPS)
  list(APPEND CPACK_GENERATOR DEB)
endif()
set(CPACK_PACKAGE_CONTACT "The vkbench authors")
set(CPACK_PACKAGE_DESCRIPTION
  "Checks a compute shader against a double-precision reference, times it, and
finds the best of its variants on a device.")
set(CPACK_RESOURCE_FILE_LICENSE ${PROJECT_SOURCE_DIR}/LICENSE)
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS "libopenblas0, libvulkan1, mesa-vulkan-drivers | vulkan-icd")
set(CPACK_PROJECT_CONFIG_FILE ${PROJECT_SOURCE_DIR}/cmake/Tarball.cmake)
include(CPack)
