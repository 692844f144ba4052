// HIP's API, and its errors as exceptions. Empty in a build with no GPU platform.
#pragma once

#ifndef WAVEFFT_GPU_NONE
#include <stdexcept>

#include "device/hip/hip_api.h"

namespace wavefft::client {

inline void require_hip(hipError_t error) {
  if (error != hipSuccess) throw std::runtime_error(hipGetErrorString(error));
}

}  // namespace wavefft::client
#endif
