#pragma once

#include <vector>

namespace wavefft {

struct KernelHeader {
  const char* name;  // as an #include spells it
  const char* text;
};

// The headers of kernels/, embedded when the library was built.
std::vector<KernelHeader> kernel_headers();

}  // namespace wavefft
