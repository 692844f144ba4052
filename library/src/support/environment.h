#pragma once

#include <cstdlib>
#include <string>
#include <string_view>

namespace wavefft {

// Empty if it is not set. A set-user-ID program has none, since they name files to write and code to load.
inline std::string variable(const char* name) {
  const char* const value = secure_getenv(name);
  return value == nullptr ? "" : value;
}

// Whether the library is asked to name itself, and to print why calls fail.
inline bool is_verbose() noexcept {
  const char* const value = secure_getenv("WAVEFFT_VERBOSE");
  return value != nullptr && *value != '\0' && std::string_view(value) != "0";
}

}  // namespace wavefft
