// Enqueues one kernel, in the least time that the platform allows.
#pragma once

#include <cstdint>

#include "device/device.h"
#include "device/hip/hip_api.h"

namespace wavefft {

class Launcher {
 public:
  // The kernel's GPU must be the current one, here and for each launch.
  Launcher(hipFunction_t function, const KernelSpec& spec, int architecture_major);

  // A shortcut that not every platform has. It fails if anything is out of the ordinary.
  bool launches_directly(uint32_t groups, const void* arguments, hipStream_t stream) const;
  hipError_t launch(uint32_t groups, const void* arguments, hipStream_t stream) const;

 private:
  hipFunction_t function_;
  unsigned threads_;
  unsigned shared_bytes_;
#if defined(WAVEFFT_GPU_NVIDIA)
  uint32_t most_early_groups_;  // see kernels::await_earlier_kernels
  cudaFunction_t in_context_ = nullptr;
#endif
};

}  // namespace wavefft
