#include "device/host/host_device.h"

#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <chrono>
#include <cstdlib>
#include <fstream>
#include <utility>

#include "support/error.h"
#include "support/lifetime.h"
#include "support/thread_pool.h"

namespace wavefft {
namespace {

void* allocate_aligned(size_t bytes, size_t alignment) {
  void* memory = nullptr;
  require(posix_memalign(&memory, alignment, bytes) == 0, Fault::memory, "cannot allocate ", bytes,
          " bytes of host memory");
  return memory;
}

std::string processor_name() {
  std::ifstream info("/proc/cpuinfo");
  for (std::string line; std::getline(info, line);) {
    const size_t colon = line.find(": ");
    if (line.rfind("model name", 0) == 0 && colon != std::string::npos) return line.substr(colon + 2);
  }
  return "CPU";
}

class HostKernel final : public Kernel {
 public:
  explicit HostKernel(KernelSpec spec) : spec_(std::move(spec)) {}

  void launch(uint32_t groups, const void* arguments, Stream /*stream*/) const override {
    // The size of a group's tile is the only measure of its work here. A thread takes enough groups at a time
    // to be worth waking.
    constexpr int share_bytes = 64 * 1024;
    constexpr int least_tile_bytes = 1024;
    const uint64_t share = std::max(1, share_bytes / std::max(spec_.shared_bytes, least_tile_bytes));
    std::atomic<uint64_t> next{0};
    run_on_threads(static_cast<int>(std::min<uint64_t>(groups / share, INT32_MAX)), [&] {
      const std::unique_ptr<void, void (*)(void*)> shared(allocate_aligned(spec_.shared_bytes, 64),
                                                          std::free);
      for (uint64_t group = 0; (group = next.fetch_add(share)) < groups;) {
        for (const uint64_t end = std::min<uint64_t>(group + share, groups); group < end; ++group) {
          spec_.on_host(arguments, static_cast<uint32_t>(group), shared.get());
        }
      }
    });
  }

 private:
  KernelSpec spec_;
};

}  // namespace

const std::string& HostDevice::name() const {
  struct Processor {
    std::string name = processor_name();
  };
  return everlasting<Processor>().name;
}

size_t HostDevice::memory_bytes() const {
  return static_cast<size_t>(sysconf(_SC_PHYS_PAGES)) * static_cast<size_t>(sysconf(_SC_PAGESIZE));
}

std::vector<std::shared_ptr<const Kernel>> HostDevice::load(const std::vector<KernelSpec>& specs) {
  return mapped(specs, [](const KernelSpec& spec) -> std::shared_ptr<const Kernel> {
    require(spec.source.empty(), Fault::unsupported,
            "callbacks as source text need a GPU; the host takes them as function pointers");
    return std::make_shared<HostKernel>(spec);
  });
}

void* HostDevice::allocate(size_t bytes) {
  // The system may grant more than it has, and end the process when the pages are touched.
  require(bytes <= memory_bytes(), Fault::memory, "cannot allocate ", bytes, " bytes: the host has ",
          memory_bytes());
  return bytes == 0 ? nullptr : allocate_aligned(bytes, 256);
}

double HostDevice::time(const std::function<void(Stream)>& enqueue) {
  const auto start = std::chrono::steady_clock::now();
  enqueue(nullptr);
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

Queue HostDevice::queue(Stream /*stream*/) {
  // Only the work of one thread is in order, whatever streams it names.
  thread_local char mark = 0;
  return {reinterpret_cast<uintptr_t>(&mark), 0};
}

}  // namespace wavefft
