// AMD's RDNA 4, as in a Radeon RX 9070 XT. No such card has been timed, so it has the default weights.
#pragma once

#include "target/traits.h"

namespace wavefft::architectures {

inline Traits gfx1201() {
  Traits traits = amd_traits("gfx1201");
  traits.family = "gfx12";
  traits.wave_size = 32;
  traits.compute_units = 64;
  traits.max_unit_threads = 1024;
  traits.shared_granule = 1024;
  traits.unit_registers = 96 * kibibyte;
  traits.burst_inflation = 1.9;
  traits.memory_bytes_per_clock = 3;
  traits.double_lanes = 2;
  traits.outer_cache_bytes = 64 * mebibyte;
  return traits;
}

}  // namespace wavefft::architectures
