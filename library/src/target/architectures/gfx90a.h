// AMD's CDNA 2, as in one die of an MI250X. No such card has been timed, so it has the default weights.
#pragma once

#include "target/traits.h"

namespace wavefft::architectures {

inline Traits gfx90a() {
  Traits traits(amd_platform(), "gfx90a");
  traits.wave_size = 64;
  traits.compute_units = 110;
  traits.max_group_threads = 1024;
  traits.max_unit_threads = 2048;
  traits.group_shared_bytes = traits.unit_shared_bytes = 64 * kibibyte;
  traits.unit_registers = 128 * kibibyte;
  traits.max_thread_registers = 256;
  traits.max_grid_threads = UINT32_MAX;
  traits.memory_bytes_per_clock = 7;
  traits.single_lanes = 64;
  traits.double_lanes = 64;
  return traits;
}

}  // namespace wavefft::architectures
