#pragma once

#include <unistd.h>

#include <utility>

#include "support/lifetime.h"

namespace wavefft {

// Owns a file descriptor, which may be negative.
class File : NotCopied {
 public:
  explicit File(int descriptor) : descriptor_(descriptor) {}
  ~File() {
    if (descriptor_ >= 0) close(descriptor_);
  }

  [[nodiscard]] int get() const { return descriptor_; }
  // A network file system may find its disk full only now.
  bool closes() { return close(std::exchange(descriptor_, -1)) == 0; }

 private:
  int descriptor_;
};

}  // namespace wavefft
