#include "device/device.h"

#include <dlfcn.h>
#include <unistd.h>

#include <atomic>
#include <cstdio>
#include <cstdlib>
#include <mutex>
#include <set>
#include <string_view>
#include <utility>

#include "device/hip/gpu_device.h"
#include "device/host/host_device.h"
#include "support/environment.h"
#include "support/error.h"
#include "support/forks.h"
#include "support/lifetime.h"

namespace wavefft {
namespace {

std::atomic<Device*> overriding{nullptr};
thread_local Device* selected = nullptr;

#if defined(WAVEFFT_GPU_AMD)
constexpr const char* why_no_gpu = "no AMD GPU was found";
#elif defined(WAVEFFT_GPU_NVIDIA)
constexpr const char* why_no_gpu = "no NVIDIA GPU was found";
#else
constexpr const char* why_no_gpu = "the library was built with no GPU platform";
#endif

// A program that loads our librocfft or libhipfft passes device pointers, which the host cannot read.
bool stands_in_for_rocm() { return dlsym(RTLD_DEFAULT, "wavefft_drop_in_mark") != nullptr; }

// wavefft-run makes an empty folder, and tells the user if it is still there when the program ends.
bool tell_the_launcher() { return rmdir(variable("WAVEFFT_RUN_UNUSED").c_str()) == 0; }

Device& announced(Device& device) {
  if (!is_verbose()) return device;
  struct Announced {
    std::mutex mutex;
    std::set<const Device*> devices;
  };
  auto& [mutex, known] = of_this_process<Announced>();
  const std::lock_guard lock(mutex);
  if (known.insert(&device).second) {
    std::fprintf(stderr, "wavefft " WAVEFFT_VERSION ": back end %s, device %d, %s\n",
                 device.traits().backend_name, device.ordinal(), device.name().c_str());
  }
  return device;
}

Device& host() {
  struct Host {
    HostDevice device{*known_traits("host")};
  };
  return announced(everlasting<Host>().device);
}

Device& default_device() {
  [[maybe_unused]] static const bool is_launched = tell_the_launcher();
  const char* const named = std::getenv("WAVEFFT_BACKEND");
  const std::string_view backend = named != nullptr ? named : "";
  require(backend.empty() || backend == "gpu" || backend == "host", Fault::failure, "WAVEFFT_BACKEND is '",
          backend, "'; it must be gpu or host");
#if !defined(WAVEFFT_GPU_NONE)
  if (Device* gpu = backend == "host" ? nullptr : current_gpu()) return announced(*gpu);
#endif
  require(backend != "gpu", Fault::failure, "WAVEFFT_BACKEND is gpu, but ", why_no_gpu);
  require(backend == "host" || !stands_in_for_rocm(), Fault::failure, why_no_gpu,
          ", and as librocfft or libhipfft, wavefft uses the CPU only if WAVEFFT_BACKEND is host");
  return host();
}

struct Pending {
  std::mutex mutex;
  std::vector<std::shared_ptr<const void>> held;
};

Pending& pending() { return of_this_process<Pending>(); }

}  // namespace

void release_later(std::shared_ptr<const void> held) {
  const std::lock_guard lock(pending().mutex);
  pending().held.push_back(std::move(held));
}

void release_pending() noexcept {
  std::vector<std::shared_ptr<const void>> released;  // after the lock
  const std::lock_guard lock(pending().mutex);
  released.swap(pending().held);
}

Device& current_device() {
  if (Device* device = overriding) return *device;
  return selected != nullptr ? *selected : default_device();
}

Device& device_at(int ordinal) {
  Device& current = current_device();
#if !defined(WAVEFFT_GPU_NONE)
  if (overriding == nullptr && current.traits().vendor != Vendor::host) return announced(gpu_at(ordinal));
#endif
  require(ordinal >= 0 && ordinal < 64, Fault::failure, "there is no device ", ordinal);
  return current;
}

void select_host() { selected = &host(); }

void select_device(std::optional<int> ordinal) {
  Device* const before = std::exchange(selected, nullptr);
  try {
    if (ordinal) selected = &device_at(*ordinal);
  } catch (...) {
    selected = before;
    throw;
  }
}

void override_device(Device* device) { overriding = device; }

}  // namespace wavefft
