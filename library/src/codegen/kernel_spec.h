#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "support/ranges.h"

namespace wavefft {

// One kernel in both of its forms. A GPU compiles the one that the template-id names, and the host calls the
// other.
struct KernelSpec {
  // Names a __global__ function of kernels/entry.h, whose only parameter is a struct passed by value.
  std::string template_id;
  int threads = 1;
  int shared_bytes = 0;  // dynamic shared memory
  // Does the whole work of one work-group on the calling thread.
  std::function<void(const void* arguments, uint32_t group, void* shared)> on_host;
  std::string source = {};  // a user's callbacks, which the compiled form calls
  bool is_general = false;
  // If there are any, the struct is only these words of a pass's arguments; see kernels/passed.h.
  std::vector<int> passed_words = {};

  // All that the compiled code depends on: the template-id, and on the next lines any source.
  [[nodiscard]] std::string text() const {
    return source.empty() ? template_id : template_id + '\n' + source;
  }
};

inline std::vector<std::string> kernel_texts(const std::vector<KernelSpec>& specs) {
  return mapped(specs, &KernelSpec::text);
}

inline std::string template_id_in(const std::string& text) { return text.substr(0, text.find('\n')); }
inline std::string source_in(const std::string& text) { return text.substr(template_id_in(text).size()); }

}  // namespace wavefft
