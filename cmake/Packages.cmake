# What `cpack` makes: a Debian package and a tarball.
set(CPACK_GENERATOR DEB TGZ)
set(CPACK_PACKAGE_VENDOR wavefft)
set(CPACK_PACKAGE_CONTACT "The wavefft project")
set(CPACK_PACKAGE_FILE_NAME wavefft-${PROJECT_VERSION}-${WAVEFFT_PLATFORM}-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_RESOURCE_FILE_LICENSE ${PROJECT_SOURCE_DIR}/LICENSE.md)
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_PACKAGE_SECTION libs)
# ROCm, CUDA and MPI often come from no package, so they cannot be named.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "libc6, libstdc++6")
set(CPACK_PROJECT_CONFIG_FILE ${PROJECT_BINARY_DIR}/package-options.cmake)
# A drop-in stays out of /usr, where it would shadow ROCm for every program.
set(debian_prefix /usr)
if(WAVEFFT_DROP_IN)
  set(debian_prefix /opt/wavefft)
endif()
file(CONFIGURE OUTPUT ${CPACK_PROJECT_CONFIG_FILE} @ONLY CONTENT [[
if(CPACK_GENERATOR STREQUAL "DEB")
  set(CPACK_PACKAGING_INSTALL_PREFIX @debian_prefix@)
endif()
]])
include(CPack)
