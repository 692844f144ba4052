#pragma once

#include <cstdlib>
#include <cstring>

#include "device/device.h"

namespace wavefft {

// Runs the kernels' code on the CPU, in ordinary memory. A launch has finished when it returns, so streams
// mean nothing here.
class HostDevice : public Device {
 public:
  // It runs any schedule, so tests may give it a GPU's traits.
  explicit HostDevice(Traits traits) : traits_(std::move(traits)) {}

  [[nodiscard]] const Traits& traits() const override { return traits_; }
  [[nodiscard]] const std::string& name() const override;
  [[nodiscard]] size_t memory_bytes() const override;

  std::vector<std::shared_ptr<const Kernel>> load(const std::vector<KernelSpec>& specs) override;

  void* allocate(size_t bytes) override;
  void release(void* memory) noexcept override { std::free(memory); }
  void transfer(void* to, const void* from, size_t bytes) override { copy(to, from, bytes); }
  double time(const std::function<void(Stream)>& enqueue) override;
  void copy(void* to, const void* from, size_t bytes) override {
    if (bytes != 0) std::memmove(to, from, bytes);
  }
  void enqueue_zeros(void* to, size_t bytes, Stream /*stream*/) override { std::memset(to, 0, bytes); }
  void synchronize(Stream /*stream*/) override {}
  Queue queue(Stream stream) override;

  std::shared_ptr<void> pinned_memory(size_t bytes) override { return owned(*this, bytes); }
  std::shared_ptr<void> private_stream() override { return nullptr; }
  void enqueue_copy(void* destination, const void* source, size_t bytes, const Device* /*from*/,
                    Stream /*stream*/) override {
    copy(destination, source, bytes);
  }

 private:
  Traits traits_;
};

}  // namespace wavefft
