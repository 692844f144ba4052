#include "simulated_device.h"

#include <algorithm>
#include <cstring>

#include "fibers.h"
#include "native_kernels.h"
#include "support/error.h"

namespace wavefft::test {
namespace {

// The general kernels are not built with sanitizers. So their shared memory is the start of a far larger
// block, where an overrun does no harm and shows in a margin.
KernelSpec with_watched_shared_memory(const KernelSpec& spec) {
  KernelSpec watched = spec;
  watched.on_host = [spec](const void* arguments, uint32_t group, void* /*shared*/) {
    struct alignas(64) Block {
      unsigned char bytes[2 << 20];
    };
    static const std::vector<unsigned char> margin(4096, 0xFF);
    thread_local const auto block = std::make_unique<Block>();
    std::memset(block->bytes, 0xFF, spec.shared_bytes + margin.size());
    spec.on_host(arguments, group, block->bytes);
    require(std::equal(margin.begin(), margin.end(), block->bytes + spec.shared_bytes), Fault::failure,
            "a kernel wrote beyond its ", spec.shared_bytes, " bytes of shared memory: ", spec.template_id);
  };
  return watched;
}

}  // namespace

class SimulatedDevice::CheckedKernel final : public Kernel {
 public:
  CheckedKernel(SimulatedDevice& device, const KernelSpec& spec) : device_(device), spec_(spec) {
    const Traits& traits = device.traits();
    require(spec.threads >= 1 && spec.threads <= traits.max_group_threads && spec.shared_bytes >= 0 &&
                spec.shared_bytes <= traits.group_shared_bytes,
            Fault::failure, traits.architecture, " cannot run ", spec.threads, " threads with ",
            spec.shared_bytes, " bytes of shared memory: ", spec.template_id);
    if (device.kernels_ == Kernels::general) {
      general_ = device.HostDevice::load({with_watched_shared_memory(spec)}).front();
    }
  }

  void launch(uint32_t groups, const void* arguments, Stream stream) const override {
    const Traits& traits = device_.traits();
    require(groups >= 1 && groups <= traits.max_grid_groups &&
                int64_t{groups} * spec_.threads <= traits.max_grid_threads,
            Fault::failure, traits.architecture, " cannot launch ", groups, " work-groups of ", spec_.threads,
            " threads");
    ++device_.launches;
    if (general_) return general_->launch(groups, arguments, stream);
    const ThreadBody body = native_kernels({spec_.text()}).front();
    const Grid grid{groups,
                    spec_.threads,
                    spec_.shared_bytes,
                    device_.seed + groups,
                    device_.removed_barrier,
                    device_.waits,
                    device_.starts_in_order,
                    device_.most_resident,
                    device_.on_prefetch};
    device_.last_barriers = run_grid(grid, [&] { body(arguments); });
  }

 private:
  SimulatedDevice& device_;
  KernelSpec spec_;
  std::shared_ptr<const Kernel> general_;
};

std::vector<std::shared_ptr<const Kernel>> SimulatedDevice::load(const std::vector<KernelSpec>& specs) {
  if (kernels_ == Kernels::specialised) native_kernels(kernel_texts(specs));
  using Loaded = std::shared_ptr<const Kernel>;
  return mapped(specs, [&](auto& spec) { return Loaded(new CheckedKernel(*this, spec)); });
}

void* SimulatedDevice::allocate(size_t bytes) {
  void* memory = HostDevice::allocate(bytes);
  return memory != nullptr ? std::memset(memory, 0xFF, bytes) : nullptr;
}

}  // namespace wavefft::test
