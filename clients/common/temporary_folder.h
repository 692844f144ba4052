#pragma once

#include <cstdlib>
#include <filesystem>
#include <string>

#include "support/error.h"
#include "support/lifetime.h"

namespace wavefft::client {

// A new folder, which goes with all that is in it.
class TemporaryFolder : NotCopied {
 public:
  TemporaryFolder() { require(mkdtemp(path_.data()) != nullptr, Fault::failure, "cannot create ", path_); }
  ~TemporaryFolder() {
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
  }

  [[nodiscard]] const std::string& path() const { return path_; }

 private:
  std::string path_ = std::filesystem::temp_directory_path() / "wavefft-test-XXXXXX";
};

}  // namespace wavefft::client
