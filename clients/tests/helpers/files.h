#pragma once

#include <fstream>
#include <string>

#include "common/temporary_folder.h"

namespace wavefft::client {

inline std::string contents_of(const std::string& path) {
  std::ifstream file(path, std::ios::binary);
  return {std::istreambuf_iterator<char>(file), {}};
}

}  // namespace wavefft::client
