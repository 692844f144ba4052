// What the runtime knows about an allocation, and through that whether the GPU has been reset.
#pragma once

#include <atomic>
#include <cstdint>
#include <mutex>
#include <optional>

#include "device/device.h"

namespace wavefft {

// Null if it is no allocation of the runtime's.
std::optional<int> device_of_allocation(const void* memory);
Memory kind_of_memory(const void* memory);

// hipDeviceReset destroys every allocation, stream and module, and tells no one. So this keeps an allocation
// of its own, and asks whether that is still there. It compares the runtime's number for the allocation,
// which unlike the address is never given out again.
class ResetWatch {
 public:
  // Before anything is made on the GPU, which must be the current one. Returns generation().
  uint64_t arm();
  // The number of resets.
  uint64_t generation() noexcept;
  // The same as of the last time that anyone asked, which costs nothing.
  [[nodiscard]] uint64_t last_generation() const { return generation_; }

 private:
  std::mutex mutex_;
  void* sentinel_ = nullptr;
  std::optional<uint64_t> number_;
  std::atomic<uint64_t> generation_{0};
};

}  // namespace wavefft
