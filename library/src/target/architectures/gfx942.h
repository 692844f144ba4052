// AMD's CDNA 3, as in an MI300X. No such card has been timed, so it has the default weights.
#pragma once

#include "target/traits.h"

namespace wavefft::architectures {

inline Traits gfx942() {
  Traits traits = amd_traits("gfx942");
  traits.family = "gfx94";
  traits.compute_units = 304;
  traits.die_units = 38;
  traits.packs_singles = true;
  traits.max_double_radix = 25;
  traits.wide_read_partner = 20;
  traits.outer_cache_bytes = 256 * mebibyte;
  traits.channel_bytes = 512;
  traits.memory_bytes_per_clock = 6.5;
  return traits;
}

}  // namespace wavefft::architectures
