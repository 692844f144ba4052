// NVIDIA's Hopper, as in an H100. The default weights are for an H200, which has the whole of memory's speed.
#pragma once

#include "target/traits.h"

namespace wavefft::architectures {

inline Traits sm_90() {
  Traits traits(nvidia_platform(), "sm_90");
  traits.wave_size = 32;
  traits.compute_units = 132;
  traits.max_group_threads = 1024;
  traits.max_unit_threads = 2048;
  traits.group_shared_bytes = 227 * kibibyte;
  traits.unit_shared_bytes = 228 * kibibyte;
  traits.unit_registers = 64 * kibibyte;
  traits.max_thread_registers = 255;
  traits.max_single_radix = 64;
  traits.max_double_radix = 32;
  traits.memory_bytes_per_clock = 16;
  traits.memory_share = 0.71;
  traits.single_lanes = 128;
  traits.double_lanes = 64;
  traits.fusion_wins = true;
  traits.fused_bytes = 25 * mebibyte;
  return traits;
}

}  // namespace wavefft::architectures
