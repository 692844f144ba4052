#pragma once

#include <atomic>
#include <utility>

#include "device/host/host_device.h"
#include "support/lifetime.h"

namespace wavefft::test {

// Makes a device the current one for a scope.
class UsingDevice : NotCopied {
 public:
  explicit UsingDevice(Device& device) { override_device(&device); }
  ~UsingDevice() { override_device(nullptr); }
};

// Notes the kernels that plans ask for. It runs nothing, and its memory is only an address.
class RecordingDevice final : public HostDevice {
 public:
  explicit RecordingDevice(Traits traits, size_t memory_bytes = SIZE_MAX / 2)
      : HostDevice(std::move(traits)), memory_bytes_(memory_bytes) {}

  // The kernels asked for since the last call.
  std::vector<KernelSpec> take() { return std::exchange(specs_, {}); }

  [[nodiscard]] const std::string& name() const override { return traits().architecture; }
  [[nodiscard]] size_t memory_bytes() const override { return memory_bytes_; }

  std::vector<std::shared_ptr<const Kernel>> load(const std::vector<KernelSpec>& specs) override {
    append(specs_, specs);
    return {specs.size(), std::make_shared<Idle>()};
  }

  bool has_at_hand(const std::vector<KernelSpec>& specs) override {
    return all_of(specs, &KernelSpec::is_general);
  }

  void* allocate(size_t bytes) override {
    return reinterpret_cast<void*>(next_address_.fetch_add((bytes / 256 + 1) * 256));
  }
  void release(void* /*memory*/) noexcept override {}
  double time(const std::function<void(Stream)>& /*enqueue*/) override { return 1; }
  void copy(void* /*destination*/, const void* /*source*/, size_t /*bytes*/) override {}
  void enqueue_zeros(void* /*destination*/, size_t /*bytes*/, Stream /*stream*/) override {}

 private:
  struct Idle final : Kernel {
    void launch(uint32_t /*groups*/, const void* /*arguments*/, Stream /*stream*/) const override {}
  };

  size_t memory_bytes_;
  std::vector<KernelSpec> specs_;
  std::atomic<uintptr_t> next_address_{4096};
};

}  // namespace wavefft::test
