// AMD's CDNA 2, as in one die of an MI250X. No such card has been timed, so it has the default weights.
#pragma once

#include "target/traits.h"

namespace wavefft::architectures {

inline Traits gfx90a() {
  Traits traits = amd_traits("gfx90a");
  traits.family = "gfx9";
  traits.compute_units = 110;
  traits.packs_singles = true;
  traits.max_double_radix = 25;
  traits.wide_read_partner = 20;
  traits.memory_bytes_per_clock = 7;
  return traits;
}

}  // namespace wavefft::architectures
