#include "api/fftw/host_memory.h"

#include <unistd.h>

#include <cstdlib>
#include <map>
#include <mutex>

#include "device/device.h"
#include "support/environment.h"
#include "support/error.h"
#include "support/forks.h"
#include "support/lifetime.h"

namespace wavefft::fftw {
namespace {

struct Pinned {
  struct Array {
    std::shared_ptr<void> memory;
    size_t bytes;
    unsigned fork_depth;
  };

  std::map<void*, Array> arrays;
  size_t bytes = 0;
};

// Pinning takes about a millisecond, and takes the memory from the system. Many programs make all their
// arrays here, and a node has several ranks.
bool is_worth_pinning(size_t bytes, size_t pinned_so_far) {
  const std::string limit = variable("HIPFFTW_BYTE_SIZE_LIMIT_PINNED_HOST_ALLOC");
  const size_t most =
      static_cast<size_t>(sysconf(_SC_PHYS_PAGES)) * static_cast<size_t>(sysconf(_SC_PAGESIZE)) / 16;
  return bytes >= mebibyte && (limit.empty() ? bytes <= most - std::min(most, pinned_so_far)
                                             : bytes <= std::strtoull(limit.c_str(), nullptr, 10));
}

template <class Use>
auto with_pinned(const Use& use) {
  auto& pinned = everlasting<Pinned>();
  const std::lock_guard lock(mutex_of(Inherited::pinned));
  return use(pinned);
}

// Null if there is no GPU, or it will pin no more.
std::shared_ptr<void> try_to_pin(size_t bytes) {
  try {
    Device& device = current_device();
    return device.traits().vendor == Vendor::host ? nullptr : device.pinned_memory(bytes);
  } catch (const Error&) {
    return nullptr;
  }
}

}  // namespace

void* allocate_on_host(size_t bytes) {
  if (is_worth_pinning(bytes, with_pinned([](Pinned& all) { return all.bytes; }))) {
    if (const std::shared_ptr<void> memory = try_to_pin(bytes)) {
      with_pinned([&](Pinned& all) {
        all.arrays[memory.get()] = {memory, bytes, fork_depth()};
        all.bytes += bytes;
      });
      return memory.get();
    }
  }
  void* memory = nullptr;
  require(posix_memalign(&memory, 64, std::max<size_t>(1, bytes)) == 0, Fault::memory, "cannot allocate ",
          bytes, " bytes of host memory");
  return memory;
}

void release_on_host(void* memory) {
  // It is unpinned outside the lock, and not at all by a forked child, which cannot use the runtime.
  std::shared_ptr<void> unpinned;
  const bool is_pinned = with_pinned([&](Pinned& all) {
    const auto found = all.arrays.find(memory);
    if (found == all.arrays.end()) return false;
    if (found->second.fork_depth != fork_depth()) return true;
    unpinned = found->second.memory;
    all.bytes -= found->second.bytes;
    all.arrays.erase(found);
    return true;
  });
  if (!is_pinned) std::free(memory);
}

}  // namespace wavefft::fftw
