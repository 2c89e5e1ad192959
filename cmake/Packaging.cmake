# `cmake --install`, and `cpack` for a .deb and a .tar.gz. The program finds its specs and shaders
# relative to itself, so an installation can be moved.
set_target_properties(vkbench PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
install(TARGETS vkbench)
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
set(CPACK_DEBIAN_PACKAGE_DEPENDS "libvulkan1, mesa-vulkan-drivers | vulkan-icd")
include(CPack)
