#pragma once

#include <atomic>
#include <utility>

#include "device/device.h"

namespace wavefft::test {

// Makes a device the current one for a scope.
class UsingDevice {
 public:
  explicit UsingDevice(Device& device) { override_device(&device); }
  ~UsingDevice() { override_device(nullptr); }
  UsingDevice(const UsingDevice&) = delete;
  UsingDevice& operator=(const UsingDevice&) = delete;
};

// Notes the kernels that plans ask for. It runs nothing, and its memory is only an address.
class RecordingDevice final : public Device {
 public:
  explicit RecordingDevice(Traits traits, size_t memory_bytes = SIZE_MAX / 2)
      : traits_(std::move(traits)), memory_bytes_(memory_bytes) {}

  // The kernels asked for since the last call.
  std::vector<KernelSpec> take() { return std::exchange(specs_, {}); }

  [[nodiscard]] const Traits& traits() const override { return traits_; }
  [[nodiscard]] const std::string& name() const override { return traits_.architecture; }
  [[nodiscard]] size_t memory_bytes() const override { return memory_bytes_; }

  std::vector<std::shared_ptr<const Kernel>> load(const std::vector<KernelSpec>& specs) override {
    specs_.insert(specs_.end(), specs.begin(), specs.end());
    return {specs.size(), std::make_shared<Idle>()};
  }

  void* allocate(size_t bytes) override {
    return reinterpret_cast<void*>(next_address_.fetch_add((bytes / 256 + 1) * 256));
  }
  void release(void* /*memory*/) noexcept override {}
  void transfer(void* /*destination*/, const void* /*source*/, size_t /*bytes*/) override {}
  double time(const std::function<void(Stream)>& /*enqueue*/) override { return 1; }
  void copy(void* /*destination*/, const void* /*source*/, size_t /*bytes*/) override {}
  void enqueue_zeros(void* /*destination*/, size_t /*bytes*/, Stream /*stream*/) override {}
  void synchronize(Stream /*stream*/) override {}
  Queue queue(Stream /*stream*/) override { return {}; }
  std::shared_ptr<void> pinned_memory(size_t bytes) override { return owned(*this, bytes); }
  std::shared_ptr<void> private_stream() override { return nullptr; }
  void enqueue_copy(void* /*destination*/, const void* /*source*/, size_t /*bytes*/, const Device* /*from*/,
                    Stream /*stream*/) override {}

 private:
  struct Idle final : Kernel {
    void launch(uint32_t /*groups*/, const void* /*arguments*/, Stream /*stream*/) const override {}
  };

  Traits traits_;
  size_t memory_bytes_;
  std::vector<KernelSpec> specs_;
  std::atomic<uintptr_t> next_address_{4096};
};

}  // namespace wavefft::test
