// Any CPU. Its shared memory is a tile that stays in the second-level cache.
#pragma once

#include "target/traits.h"

namespace wavefft::architectures {

inline Traits host() {
  Traits traits(host_platform(), "host");
  traits.group_shared_bytes = traits.unit_shared_bytes = 256 * kibibyte;
  traits.memory_bytes_per_clock = 4;
  traits.single_lanes = traits.double_lanes = 4;
  traits.weights.transposed_run = 0;
  return traits;
}

}  // namespace wavefft::architectures
