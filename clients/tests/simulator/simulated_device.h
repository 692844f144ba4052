#pragma once

#include <atomic>

#include "device/host/host_device.h"
#include "fibers.h"

namespace wavefft::test {

// A GPU with the given traits, whose limits it enforces, in host memory that starts as NaN.
class SimulatedDevice final : public HostDevice {
 public:
  enum class Kernels {
    specialised,  // those that a GPU runs, each thread a fiber
    general,      // no compile, and fast: checks a schedule, but not the code that a GPU runs
  };

  SimulatedDevice(Traits traits, Kernels kernels) : HostDevice(std::move(traits)), kernels_(kernels) {}

  std::vector<std::shared_ptr<const Kernel>> load(const std::vector<KernelSpec>& specs) override;
  bool has_at_hand(const std::vector<KernelSpec>& specs) override {
    return all_of(specs, &KernelSpec::is_general);
  }
  void* allocate(size_t bytes) override;

  uint64_t seed = 1;
  int removed_barrier = -1;  // these five are as in Grid
  bool waits = true;
  bool starts_in_order = false;
  size_t most_resident = 3;
  Prefetching on_prefetch;
  std::atomic<int> last_barriers{0};  // that a thread of the latest launch met
  std::atomic<int> launches{0};

 private:
  class CheckedKernel;

  Kernels kernels_;
};

}  // namespace wavefft::test
