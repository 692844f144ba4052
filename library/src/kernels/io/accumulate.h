// Adds what is stored to what the array has. The port loads a whole line before it stores any of it.
#pragma once

#include "kernels/io/part.h"

namespace wavefft::kernels::parts {

struct Accumulate : Part {
  static constexpr const char* name = "Accumulate";
  static constexpr Rules rules{false, Reuse::forbidden, true};
};

}  // namespace wavefft::kernels::parts
