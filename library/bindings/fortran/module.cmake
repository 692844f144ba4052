# Defines wavefft::fortran, if Fortran is enabled. Compilers cannot share modules, so each project builds it.
if(CMAKE_Fortran_COMPILER_LOADED AND NOT TARGET wavefft::fortran)
  add_library(wavefft_fortran STATIC EXCLUDE_FROM_ALL
    ${CMAKE_CURRENT_LIST_DIR}/wavefft_c.f90 ${CMAKE_CURRENT_LIST_DIR}/wavefft.f90)
  add_library(wavefft::fortran ALIAS wavefft_fortran)
  set_target_properties(wavefft_fortran PROPERTIES
    Fortran_MODULE_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/wavefft-modules POSITION_INDEPENDENT_CODE ON)
  target_include_directories(wavefft_fortran PUBLIC ${CMAKE_CURRENT_BINARY_DIR}/wavefft-modules)
  target_link_libraries(wavefft_fortran PUBLIC wavefft::wavefft)
endif()
