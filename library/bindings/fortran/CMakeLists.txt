include(module.cmake)  # for a Fortran project that has wavefft as a part
install(FILES module.cmake wavefft_c.f90 wavefft.f90 DESTINATION ${CMAKE_INSTALL_LIBDIR}/cmake/wavefft/fortran)
