# libhipfftw. Only the drop-in installs it, since ROCm has a library of this name.
foreach(precision DOUBLE SINGLE)
  add_library(wavefft_fftw_${precision} OBJECT services.cpp transforms.cpp)
  target_include_directories(wavefft_fftw_${precision} PRIVATE ../include ../src)
  target_compile_definitions(wavefft_fftw_${precision} PRIVATE WAVEFFT_FFTW_${precision})
  set_target_properties(wavefft_fftw_${precision} PROPERTIES
    POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
endforeach()

add_library(wavefft_as_hipfftw SHARED)
add_library(hip::hipfftw ALIAS wavefft_as_hipfftw)
target_link_libraries(wavefft_as_hipfftw PRIVATE wavefft_fftw_DOUBLE wavefft_fftw_SINGLE wavefft ${CMAKE_DL_LIBS})
target_include_directories(wavefft_as_hipfftw PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/../include>)
target_link_options(wavefft_as_hipfftw PRIVATE LINKER:--enable-new-dtags)
set_target_properties(wavefft_as_hipfftw PROPERTIES OUTPUT_NAME hipfftw EXPORT_NAME hipfftw VERSION 0.1 SOVERSION 0
  INSTALL_RPATH $ORIGIN LIBRARY_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/..)
