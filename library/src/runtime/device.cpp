#include "runtime/device.h"

#include <atomic>
#include <cstdlib>
#include <string_view>

#include "problem/error.h"
#include "runtime/hip/gpu_device.h"
#include "runtime/host/host_device.h"

namespace wavefft {
namespace {

std::atomic<Device*> overriding{nullptr};

#if defined(WAVEFFT_GPU_AMD)
constexpr const char* why_no_gpu = "no AMD GPU was found";
#elif defined(WAVEFFT_GPU_NVIDIA)
constexpr const char* why_no_gpu = "no NVIDIA GPU was found";
#else
constexpr const char* why_no_gpu = "the library was built with no GPU platform";
#endif

}  // namespace

std::vector<std::string> kernel_texts(const std::vector<KernelSpec>& specs) {
  std::vector<std::string> texts;
  texts.reserve(specs.size());
  for (const KernelSpec& spec : specs) texts.push_back(spec.text());
  return texts;
}

Device& current_device() {
  if (Device* device = overriding) return *device;

  const char* variable = std::getenv("WAVEFFT_BACKEND");
  const std::string_view backend = variable != nullptr ? variable : "";
  require(backend.empty() || backend == "gpu" || backend == "host", Fault::failure, "WAVEFFT_BACKEND is '",
          backend, "'; it must be gpu or host");
#if !defined(WAVEFFT_GPU_NONE)
  if (Device* gpu = backend == "host" ? nullptr : current_gpu()) return *gpu;
#endif
  require(backend != "gpu", Fault::failure, "WAVEFFT_BACKEND is gpu, but ", why_no_gpu);

  static auto* const host = new HostDevice(*known_traits("host"));
  return *host;
}

void override_device(Device* device) { overriding = device; }

}  // namespace wavefft
