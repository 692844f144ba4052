#include "device/hip/launcher.h"

#if defined(WAVEFFT_GPU_NVIDIA)
#include <cuda.h>
#endif

#include <algorithm>

#include "device/hip/calls.h"

namespace wavefft {

#if defined(WAVEFFT_GPU_AMD)

Launcher::Launcher(hipFunction_t function, const KernelSpec& spec, int /*architecture_major*/)
    : function_(function), threads_(spec.threads), shared_bytes_(spec.shared_bytes) {}

// NOLINTNEXTLINE(readability-convert-member-functions-to-static): NVIDIA's is not
bool Launcher::launches_directly(uint32_t /*groups*/, const void* /*arguments*/,
                                 hipStream_t /*stream*/) const {
  return false;
}

hipError_t Launcher::launch(uint32_t groups, const void* arguments, hipStream_t stream) const {
  void* parameter = const_cast<void*>(arguments);
  return hipModuleLaunchKernel(function_, groups, 1, 1, threads_, 1, 1, shared_bytes_, stream, &parameter,
                               nullptr);
}

#else

namespace {

// Starting early saves about a microsecond. But a unit that never falls idle keeps the earlier kernel's share
// of shared memory, and so may leave this one less first-level cache. That can cost a long pass a tenth of
// its time.
uint32_t most_groups_to_start_early(const KernelSpec& spec) {
  constexpr int most_bytes = 32 << 20, bytes_for_a_thread = 64;
  return most_bytes / std::max(spec.shared_bytes, bytes_for_a_thread * spec.threads);
}

}  // namespace

Launcher::Launcher(hipFunction_t function, const KernelSpec& spec, int architecture_major)
    : function_(function),
      threads_(spec.threads),
      shared_bytes_(spec.shared_bytes),
      most_early_groups_(architecture_major >= 9 ? most_groups_to_start_early(spec) : 0) {
  static auto* const find = driver_function<decltype(cuKernelGetFunction)>("cuKernelGetFunction");
  if (find == nullptr || find(&in_context_, function) != CUDA_SUCCESS) in_context_ = nullptr;
}

bool Launcher::launches_directly(uint32_t groups, const void* arguments, hipStream_t stream) const {
  static auto* const launch = driver_function<decltype(cuLaunchKernelEx)>("cuLaunchKernelEx");
  void* parameter = const_cast<void*>(arguments);
  CUlaunchAttribute early{};
  early.id = CU_LAUNCH_ATTRIBUTE_PROGRAMMATIC_STREAM_SERIALIZATION;
  early.value.programmaticStreamSerializationAllowed = 1;
  const CUlaunchConfig config{
      groups, 1, 1, threads_, 1, 1, shared_bytes_, stream, &early, groups <= most_early_groups_ ? 1U : 0U};
  return launch != nullptr && in_context_ != nullptr &&
         launch(&config, in_context_, &parameter, nullptr) == CUDA_SUCCESS;
}

// The runtime takes a microsecond longer, but it gives a new thread its context, and names what is wrong.
hipError_t Launcher::launch(uint32_t groups, const void* arguments, hipStream_t stream) const {
  void* parameter = const_cast<void*>(arguments);
  return cudaLaunchKernel(static_cast<const void*>(function_), groups, threads_, &parameter, shared_bytes_,
                          stream);
}

#endif

}  // namespace wavefft
