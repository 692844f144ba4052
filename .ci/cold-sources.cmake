# For .ci/sanitize. The tests spend little time in these layers, and optimising them under a sanitizer takes long.
foreach(layer api distributed engine problem)
  file(GLOB_RECURSE sources ${PROJECT_SOURCE_DIR}/library/src/${layer}/*.cpp)
  list(APPEND cold_sources ${sources})
endforeach()
cmake_language(DEFER CALL set_source_files_properties ${cold_sources} DIRECTORY library PROPERTIES COMPILE_OPTIONS -O0)

# Half of such a file's time goes into the headers that nearly all include. The precompiled ones serve both levels.
cmake_language(DEFER CALL target_precompile_headers wavefft_core PRIVATE
  <algorithm> <cmath> <functional> <map> <memory> <mutex> <optional> <set> <sstream> <string> <vector>
  ${PROJECT_SOURCE_DIR}/library/src/support/error.h)
cmake_language(DEFER CALL target_compile_options wavefft_core PRIVATE "SHELL:-Xclang -fno-validate-pch")
