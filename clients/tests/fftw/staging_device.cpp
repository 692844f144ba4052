// Makes the host back end treat all memory but its own as a GPU would: as the host's, which must be staged.
#include <map>
#include <mutex>

#include "device/host/host_device.h"
#include "support/lifetime.h"

namespace wavefft::test {
namespace {

class StagingDevice final : public HostDevice {
 public:
  StagingDevice() : HostDevice(*known_traits("host")) {}

  void* allocate(size_t bytes) override {
    char* const memory = static_cast<char*>(HostDevice::allocate(bytes));
    const std::lock_guard lock(mutex_);
    ends_[memory] = memory + bytes;
    return memory;
  }

  void release(void* memory) noexcept override {
    const std::lock_guard lock(mutex_);
    ends_.erase(memory);
    HostDevice::release(memory);
  }

  Memory memory_at(const void* address) override {
    const std::lock_guard lock(mutex_);
    const auto next = ends_.upper_bound(address);
    return next != ends_.begin() && address < std::prev(next)->second ? Memory::device : Memory::pageable;
  }

 private:
  std::mutex mutex_;
  std::map<const void*, const void*> ends_;
};

[[gnu::constructor]] void stage_host_arrays() { override_device(&everlasting<StagingDevice>()); }

}  // namespace
}  // namespace wavefft::test
