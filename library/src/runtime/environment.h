#pragma once

#include <cstdlib>
#include <string>

namespace wavefft {

// Empty if it is not set. A set-user-ID program has none, since they name files to write and code to load.
inline std::string variable(const char* name) {
  const char* const value = secure_getenv(name);
  return value == nullptr ? "" : value;
}

}  // namespace wavefft
