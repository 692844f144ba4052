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

}  // namespace wavefft
