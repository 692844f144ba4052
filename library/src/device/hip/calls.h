// Calling the GPU's runtime without disturbing the program's own use of it.
#pragma once

#include "device/hip/hip_api.h"
#include "support/error.h"
#include "support/lifetime.h"

namespace wavefft {

// Our failures are reported through our own statuses, so the program's hipGetLastError must not find them.
inline bool succeeded(hipError_t result) noexcept {
  if (result != hipSuccess) static_cast<void>(hipGetLastError());
  return result == hipSuccess;
}

template <class... Parts>
void check(hipError_t result, const Parts&... action) {
  if (succeeded(result)) return;
  fail(result == hipErrorOutOfMemory ? Fault::memory : Fault::failure, "cannot ", action..., ": ",
       hipGetErrorString(result));
}

inline int current_ordinal() {
  int ordinal = 0;
  check(hipGetDevice(&ordinal), "find the current GPU");
  return ordinal;
}

// Makes a GPU the thread's current one for a scope.
class OnGpu : NotCopied {
 public:
  explicit OnGpu(int ordinal) : previous_(current_ordinal()), switched_(previous_ != ordinal) {
    if (switched_) check(hipSetDevice(ordinal), "switch to GPU ", ordinal);
  }
  ~OnGpu() {
    if (switched_) succeeded(hipSetDevice(previous_));
  }

 private:
  int previous_;
  bool switched_;
};

// The same, for a scope that allocates or waits: in the default capture mode, that would fail and would break
// the captures of all threads.
class BesideCaptures : NotCopied {
 public:
  explicit BesideCaptures(int ordinal) : on_gpu_(ordinal) {
    check(hipThreadExchangeStreamCaptureMode(&mode_), "enter relaxed capture mode");
  }
  ~BesideCaptures() { succeeded(hipThreadExchangeStreamCaptureMode(&mode_)); }

 private:
  OnGpu on_gpu_;
  hipStreamCaptureMode mode_ = hipStreamCaptureModeRelaxed;
};

#if defined(WAVEFFT_GPU_NVIDIA)
// The library does not link the driver, so that it loads on a machine with none.
template <class Function>
Function* driver_function(const char* name) {
  constexpr unsigned version = 12000;
  void* found = nullptr;
  succeeded(cudaGetDriverEntryPointByVersion(name, &found, version, cudaEnableLegacyStream));
  return reinterpret_cast<Function*>(found);
}
#endif

}  // namespace wavefft
