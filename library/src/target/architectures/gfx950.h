// AMD's CDNA 4, as in an MI355X. No such card has been timed, so it has the default weights.
#pragma once

#include "target/traits.h"

namespace wavefft::architectures {

inline Traits gfx950() {
  Traits traits = amd_traits("gfx950");
  traits.family = "gfx95";
  traits.compute_units = 256;
  traits.die_units = 32;
  traits.group_shared_bytes = traits.unit_shared_bytes = 160 * kibibyte;
  traits.shared_granule = 1280;
  traits.packs_singles = true;
  traits.max_double_radix = 25;
  traits.bank_row_bytes = 256;
  traits.memory_bytes_per_clock = 10;
  traits.outer_cache_bytes = 256 * mebibyte;
  traits.channel_bytes = 512;
  return traits;
}

}  // namespace wavefft::architectures
