# Installs the library, its headers, its CMake package and its pkg-config file.
include(CMakePackageConfigHelpers)
set(packages ${CMAKE_INSTALL_LIBDIR}/cmake)
set(manual ${CMAKE_INSTALL_DATAROOTDIR}/doc/wavefft)  # not DOCDIR, which may be a parent project's

# The headers that have ROCm's names go into wavefft's own folder, which is on no default search path.
install(DIRECTORY include/ DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/wavefft PATTERN wavefft EXCLUDE)
install(DIRECTORY include/wavefft DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(FILES ${PROJECT_SOURCE_DIR}/LICENSE.md ${PROJECT_SOURCE_DIR}/README.md ${PROJECT_SOURCE_DIR}/CHANGELOG.md
  DESTINATION ${manual})
install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs DESTINATION ${manual} PATTERN Doxyfile EXCLUDE)

install(TARGETS wavefft EXPORT wavefft
  INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/wavefft ${CMAKE_INSTALL_INCLUDEDIR})
install(EXPORT wavefft NAMESPACE wavefft:: FILE wavefft-targets.cmake DESTINATION ${packages}/wavefft)
configure_file(${scripts}/wavefft-config.cmake.in package/wavefft-config.cmake @ONLY)
write_basic_package_version_file(package/wavefft-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/package/wavefft-config.cmake
  ${CMAKE_CURRENT_BINARY_DIR}/package/wavefft-config-version.cmake DESTINATION ${packages}/wavefft)

file(RELATIVE_PATH pkgconfig_to_include ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_FULL_INCLUDEDIR})
configure_file(${scripts}/wavefft.pc.in package/wavefft.pc @ONLY)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/package/wavefft.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
