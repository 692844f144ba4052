#include "common/files.h"

#include <unistd.h>

#include <cerrno>
#include <filesystem>
#include <fstream>
#include <iostream>
#include <system_error>

namespace wavefft::client {

namespace fs = std::filesystem;

void replace_file(const std::string& path, const std::string& text) {
  const fs::file_status old = fs::status(path);
  // A device or a pipe has nothing to lose, and must not be renamed over.
  const bool is_direct = fs::exists(old) && !fs::is_regular_file(old);
  const fs::path target = is_direct ? fs::path(path) : fs::weakly_canonical(path);
  const fs::path written = target.string() + (is_direct ? "" : "." + std::to_string(getpid()));
  std::ofstream file(written);
  file << text;
  file.close();
  if (!file) {
    const int code = errno;
    if (!is_direct) unlink(written.c_str());
    throw std::system_error(code, std::generic_category(), "cannot write " + path);
  }
  if (is_direct) return;
  if (fs::exists(old)) fs::permissions(written, old.permissions());
  fs::rename(written, target);
}

void flush_standard_output() {
  if (!std::cout.flush()) throw std::runtime_error("cannot write standard output");
}

}  // namespace wavefft::client
