// AMD's CDNA 3, as in an MI300X. No such card has been timed, so it has the default weights.
#pragma once

#include "target/traits.h"

namespace wavefft::architectures {

inline Traits gfx942() {
  Traits traits = amd_traits("gfx942");
  traits.compute_units = 304;
  traits.memory_bytes_per_clock = 6.5;
  return traits;
}

}  // namespace wavefft::architectures
