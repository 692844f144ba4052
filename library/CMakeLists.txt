include(CheckCXXSourceCompiles)
set(scripts ${PROJECT_SOURCE_DIR}/cmake)
find_package(Threads REQUIRED)

check_cxx_source_compiles("int main(int count, char**) { return float(_Float16(float(count))) < 0; }"
  WAVEFFT_HAS_FLOAT16)
if(NOT WAVEFFT_HAS_FLOAT16)
  message(FATAL_ERROR "Half precision needs _Float16, which ${CMAKE_CXX_COMPILER} "
    "(${CMAKE_CXX_COMPILER_ID} ${CMAKE_CXX_COMPILER_VERSION}) cannot compile and link. "
    "Configure a new build folder with GCC 12, Clang 15 or newer, such as:\n"
    "  -DCMAKE_CXX_COMPILER=/opt/rocm/bin/amdclang++   (comes with ROCm)\n"
    "  -DCMAKE_CXX_COMPILER=g++-12                     (Ubuntu 22.04: the package g++-12)\n"
    "  scl enable gcc-toolset-12 bash                  (RHEL: the package gcc-toolset-12)")
endif()

file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/*.cpp)
list(FILTER sources EXCLUDE REGEX "/src/(device/hip/.*|distributed/mpi/(mpi|absent).cpp)$")
if(NOT WAVEFFT_PLATFORM STREQUAL "none")
  file(GLOB gpu_sources CONFIGURE_DEPENDS src/device/hip/*.cpp)
  file(GLOB_RECURSE kernel_headers CONFIGURE_DEPENDS src/kernels/*.h)
  set(embedded ${CMAKE_CURRENT_BINARY_DIR}/kernel_headers.cpp)
  add_custom_command(OUTPUT ${embedded}
    COMMAND ${CMAKE_COMMAND} -DSOURCE_DIR=${CMAKE_CURRENT_SOURCE_DIR}/src -DOUTPUT=${embedded}
            -P ${scripts}/EmbedKernels.cmake
    DEPENDS ${kernel_headers} ${scripts}/EmbedKernels.cmake
    COMMENT "Embedding the kernel headers" VERBATIM)
  list(APPEND sources ${gpu_sources} ${embedded})
endif()

# Tells this build's remembered plans from another's.
file(GLOB_RECURSE everything CONFIGURE_DEPENDS src/*)
set(digest ${CMAKE_CURRENT_BINARY_DIR}/source_digest.cpp)
add_custom_command(OUTPUT ${digest}
  COMMAND ${CMAKE_COMMAND} -DSOURCE_DIR=${CMAKE_CURRENT_SOURCE_DIR}/src -DOUTPUT=${digest} -P ${scripts}/SourceDigest.cmake
  DEPENDS ${everything} ${scripts}/SourceDigest.cmake
  COMMENT "Taking the sources' digest" VERBATIM)
list(APPEND sources ${digest})

# The tuning table, as a string literal.
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS src/planner/tuning.txt)
file(READ src/planner/tuning.txt tuning)
file(CONFIGURE OUTPUT generated/tuning.inc CONTENT "R\"table(@tuning@)table\"\n" @ONLY)

# Each header in src/target/architectures defines a function of its own name.
file(GLOB architectures CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/src src/target/architectures/*.h)
list(TRANSFORM architectures REPLACE "(.+)" "#include \"\\1\"" OUTPUT_VARIABLE includes)
list(TRANSFORM architectures REPLACE ".*/(.+)\\.h" "wavefft::architectures::\\1")
list(JOIN includes "\n" includes)
list(JOIN architectures ", " architectures)
file(CONFIGURE OUTPUT generated/architectures.inc
  CONTENT "@includes@\nconstexpr std::array all_architectures{@architectures@};\n" @ONLY)

set_source_files_properties(src/planner/tuning.cpp src/target/traits.cpp
  PROPERTIES INCLUDE_DIRECTORIES ${CMAKE_CURRENT_BINARY_DIR}/generated)
set_source_files_properties(src/device/device.cpp PROPERTIES COMPILE_DEFINITIONS WAVEFFT_VERSION="${PROJECT_VERSION}")

# A target of its own, so that no other file depends on which MPI there is.
if(WAVEFFT_MPI)
  add_library(wavefft_ranks STATIC src/distributed/mpi/mpi.cpp)
  target_link_libraries(wavefft_ranks PRIVATE MPI::MPI_C)
else()
  add_library(wavefft_ranks STATIC src/distributed/mpi/absent.cpp)
endif()
target_include_directories(wavefft_ranks PRIVATE src)

# Everything else in the library, as objects, so that the tests and the tuner can reach below the C ABI.
add_library(wavefft_core OBJECT ${sources})
target_include_directories(wavefft_core PUBLIC include src)
target_link_libraries(wavefft_core PUBLIC Threads::Threads ${CMAKE_DL_LIBS} wavefft_gpu_api wavefft_ranks)
target_compile_options(wavefft_core PRIVATE -ffp-contract=off)  # see src/kernels/platform/packed.h
set_target_properties(wavefft_core wavefft_ranks PROPERTIES
  POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)

add_library(wavefft SHARED)
add_library(wavefft::wavefft ALIAS wavefft)
target_link_libraries(wavefft PRIVATE wavefft_core)
target_include_directories(wavefft PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
# nodelete: dlclose must not unmap the code that the worker threads wait in.
target_link_options(wavefft PRIVATE LINKER:--version-script=${scripts}/exports.map LINKER:-z,nodelete)
set_target_properties(wavefft PROPERTIES
  VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR} LINK_DEPENDS ${scripts}/exports.map)

add_subdirectory(fftw)
include(${scripts}/Install.cmake)
if(NOT WAVEFFT_PLATFORM STREQUAL "none")
  include(${scripts}/GeneralKernels.cmake)
endif()
if(WAVEFFT_DROP_IN)
  include(${scripts}/DropIn.cmake)
endif()
add_subdirectory(bindings/fortran)
if(WAVEFFT_PYTHON)
  add_subdirectory(bindings/python)
endif()

if(WAVEFFT_BUILD_CLIENTS)
  enable_testing()
  add_test(NAME abi COMMAND ${CMAKE_COMMAND} -DNM=${CMAKE_NM} -DCOMPILER=${CMAKE_C_COMPILER}
    -DLIBRARY=$<TARGET_FILE:wavefft> -DINCLUDE_DIR=${CMAKE_CURRENT_SOURCE_DIR}/include
    -DLIST=${CMAKE_CURRENT_SOURCE_DIR}/abi.txt -P ${scripts}/CheckAbi.cmake)
endif()
