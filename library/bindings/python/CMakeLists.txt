# The Python package's extension, and beside it the library. scikit-build-core adds the Python files.
find_package(Python 3.10 REQUIRED COMPONENTS Interpreter Development.Module)
find_package(nanobind CONFIG REQUIRED)

nanobind_add_module(wavefft_python NB_SUPPRESS_WARNINGS native.cpp)
target_link_libraries(wavefft_python PRIVATE wavefft)
set_target_properties(wavefft_python PROPERTIES OUTPUT_NAME _native INSTALL_RPATH $ORIGIN)
# A wheel has no links.
set_property(TARGET wavefft PROPERTY VERSION)
set_property(TARGET wavefft PROPERTY SOVERSION)
install(TARGETS wavefft_python wavefft LIBRARY DESTINATION wavefft COMPONENT python)

if(TARGET wavefft_general_kernels)
  add_dependencies(wavefft_python wavefft_general_kernels)
  install(DIRECTORY ${support} DESTINATION wavefft USE_SOURCE_PERMISSIONS COMPONENT python)
endif()
