#pragma once

#include "device/host/host_device.h"
#include "support/error.h"

namespace wavefft::test {

// The host, but a chosen call to it fails.
class FailingDevice final : public HostDevice {
 public:
  using HostDevice::HostDevice;

  int calls_left = -1;  // before one fails; negative for none
  int live_allocations = 0;
  bool failed = false;
  std::vector<std::string> calls;

  std::vector<std::shared_ptr<const Kernel>> load(const std::vector<KernelSpec>& specs) override {
    count("compile");
    std::vector<std::shared_ptr<const Kernel>> kernels = HostDevice::load(specs);
    for (auto& kernel : kernels) kernel = std::make_shared<FailingKernel>(*this, kernel);
    return kernels;
  }
  void* allocate(size_t bytes) override {
    count("allocate", Fault::memory);
    live_allocations += bytes != 0 ? 1 : 0;
    return HostDevice::allocate(bytes);
  }
  void release(void* memory) noexcept override {
    live_allocations -= memory != nullptr ? 1 : 0;
    HostDevice::release(memory);
  }
  void transfer(void* to, const void* from, size_t bytes) override {
    count("transfer");
    HostDevice::transfer(to, from, bytes);
  }
  double time(const std::function<void(Stream)>& enqueue) override {
    count("time");
    enqueue(nullptr);
    return 1;
  }
  void enqueue_zeros(void* to, size_t bytes, Stream stream) override {
    count("zero");
    HostDevice::enqueue_zeros(to, bytes, stream);
  }
  void enqueue_copy(void* to, const void* from, size_t bytes, const Device* source, Stream stream) override {
    count("copy");
    HostDevice::enqueue_copy(to, from, bytes, source, stream);
  }
  Queue queue(Stream stream) override {
    count("identify a stream");
    return HostDevice::queue(stream);
  }

 private:
  struct FailingKernel final : Kernel {
    FailingKernel(FailingDevice& device, std::shared_ptr<const Kernel> kernel)
        : device(device), kernel(std::move(kernel)) {}
    void launch(uint32_t groups, const void* arguments, Stream stream) const override {
      device.count("launch");
      kernel->launch(groups, arguments, stream);
    }

    FailingDevice& device;
    std::shared_ptr<const Kernel> kernel;
  };

  void count(const char* action, Fault fault = Fault::failure) {
    calls.emplace_back(action);
    if (calls_left-- != 0) return;
    failed = true;
    fail(fault, "told not to ", action);
  }
};

}  // namespace wavefft::test
