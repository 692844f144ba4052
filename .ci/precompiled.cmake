# For .ci/sanitize. Half of a file's time goes into the headers that nearly all include.
cmake_language(DEFER CALL target_precompile_headers wavefft_core PRIVATE
  <algorithm> <cmath> <functional> <map> <memory> <mutex> <optional> <set> <sstream> <string> <vector>
  ${PROJECT_SOURCE_DIR}/library/src/support/error.h)
# So that the files which are not optimised can use them too.
cmake_language(DEFER CALL target_compile_options wavefft_core PRIVATE "SHELL:-Xclang -fno-validate-pch")
