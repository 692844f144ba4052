#pragma once

#include <algorithm>
#include <string>

#include "device/hip/hip_api.h"
#include "target/traits.h"

namespace wavefft {

#if defined(WAVEFFT_GPU_AMD)
constexpr Platform build_platform = amd_platform();
#else
constexpr Platform build_platform = nvidia_platform();
#endif

// What to compile for: "sm_90", or "gfx942:sramecc+:xnack-".
std::string compile_target(const hipDeviceProp_t& properties);

// The GPU's own counts and limits, with its architecture's throughputs if they are known.
Traits gpu_traits(const hipDeviceProp_t& properties);

// What the size of its last-level cache tells of an NVIDIA GPU. Fused passes may fill half of it. A Hopper
// with all 60 MiB also has all its stacks of memory, and the faster kind.
inline void set_last_cache(Traits& traits, int64_t bytes) {
  traits.fused_bytes = std::min(30 * mebibyte, bytes / 2);
  if (bytes >= 60 * mebibyte) traits.memory_share = 1;
}

}  // namespace wavefft
