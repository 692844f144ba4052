// The one interface between plans and the hardware. Every method may be called from any thread, and reports
// failure by throwing an Error.
#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "codegen/kernel_spec.h"
#include "target/traits.h"

namespace wavefft {

using Stream = void*;

// What the compiler gave each thread.
struct Footprint {
  int registers = 0;
  int private_bytes = 0;
};

class Kernel {
 public:
  virtual ~Kernel() = default;
  [[nodiscard]] virtual Footprint footprint() const { return {}; }
  // Enqueues a one-dimensional grid on the kernel's own device. `arguments` is read before the call returns.
  virtual void launch(uint32_t groups, const void* arguments, Stream stream) const = 0;
};

// Work given to one Queue runs in order, so it can share a work buffer. Each capture is a queue of its own.
struct Queue {
  uint64_t stream = 0;
  uint64_t capture = 0;  // 0 unless the stream is being captured
};

// A point in a stream's work. This base class is for a device whose work is done once it is enqueued.
class Event {
 public:
  virtual ~Event() = default;
  virtual void record(Stream /*stream*/) {}
  // Throws if it never will.
  [[nodiscard]] virtual bool has_passed() const { return true; }
  virtual void wait() const {}
  // Later work on a stream of the device with that number waits for it. The host does not.
  virtual void hold_back(Stream /*stream*/, int /*ordinal*/) const {}
};

// Becomes true once a graph, its copies and its launches are all gone.
using GraphEnded = std::shared_ptr<const std::atomic<bool>>;

// Where an array lies. The host back end's own memory counts as a device's.
enum class Memory { device, managed, pinned, pageable };

class Device {
 public:
  virtual ~Device() = default;

  [[nodiscard]] virtual const Traits& traits() const = 0;
  [[nodiscard]] virtual const std::string& name() const = 0;
  [[nodiscard]] virtual size_t memory_bytes() const = 0;
  // Its number for hipSetDevice.
  [[nodiscard]] virtual int ordinal() const { return 0; }
  virtual Memory memory_at(const void* /*address*/) { return Memory::device; }
  // The number of the device that owns some memory or a stream. If none does, it is this one's.
  virtual int ordinal_of_memory(const void* /*memory*/) { return ordinal(); }
  virtual int ordinal_of_stream(Stream /*stream*/) { return ordinal(); }
  // Changes when the program resets the device, which destroys all that was made on it.
  virtual uint64_t generation() noexcept { return 0; }

  // Compiles whatever is missing, and returns a kernel for each spec, in order.
  virtual std::vector<std::shared_ptr<const Kernel>> load(const std::vector<KernelSpec>& specs) = 0;
  // Whether load() would compile nothing.
  virtual bool has_at_hand(const std::vector<KernelSpec>& /*specs*/) { return true; }
  // Starts compiling in another process, if that is possible. The function that it returns waits until the
  // kernels are at hand, or throws. Neither calls the GPU's runtime.
  [[nodiscard]] virtual bool can_compile_aside() const { return false; }
  virtual std::function<void()> compile_aside(const std::vector<KernelSpec>& /*specs*/) { return nullptr; }

  // These four never disturb a capture. release() waits for work that may still use the memory.
  virtual void* allocate(size_t bytes) = 0;
  virtual void release(void* memory) noexcept = 0;
  // Copies in any direction, in order with no stream, and waits.
  virtual void transfer(void* destination, const void* source, size_t bytes) = 0;
  // The seconds that what `enqueue` puts on a private stream takes. Waits for it.
  virtual double time(const std::function<void(Stream)>& enqueue) = 0;

  // Copies in any direction, in order with the null stream, and waits.
  virtual void copy(void* destination, const void* source, size_t bytes) = 0;
  virtual void enqueue_zeros(void* destination, size_t bytes, Stream stream) = 0;
  virtual void synchronize(Stream stream) = 0;
  virtual Queue queue(Stream stream) = 0;
  virtual std::unique_ptr<Event> event() { return std::make_unique<Event>(); }
  // The graph that the stream is being captured into keeps `held` alive. Null if the runtime's graphs cannot.
  virtual GraphEnded give_to_graph(Stream /*stream*/, const std::shared_ptr<const void>& /*held*/) {
    return nullptr;
  }

  // Host memory that copies can reach while other work goes on, and a stream that waits for no other.
  virtual std::shared_ptr<void> pinned_memory(size_t bytes) = 0;
  virtual std::shared_ptr<void> private_stream() = 0;
  // Lets copies from that device go directly, if the two are connected.
  virtual void enable_peer_access(const Device& /*peer*/) {}
  // From a device's memory to this one's or, if `from` is null, between this one's and pinned memory.
  virtual void enqueue_copy(void* destination, const void* source, size_t bytes, const Device* from,
                            Stream stream) = 0;
};

// Memory that its last holder releases, except after a reset, when its address may be another array's.
inline std::shared_ptr<void> owned(Device& device, size_t bytes) {
  void* const allocated = device.allocate(bytes);
  return {allocated, [&device, generation = device.generation()](void* memory) {
            if (device.generation() == generation) device.release(memory);
          }};
}

// A graph ends on a thread of the runtime's that may not free anything. So what it held waits here, until a
// plan is next made, captured or destroyed, or the library is cleaned up.
void release_later(std::shared_ptr<const void> held);
void release_pending() noexcept;

// The calling thread's current GPU, or the host, as WAVEFFT_BACKEND and the machine decide. It is never
// destroyed, so that plans may outlive rocfft_cleanup and static destructors.
Device& current_device();
// A device of the same back end. The host answers to the numbers of up to 64 GPUs.
Device& device_at(int ordinal);

// These decide what current_device() is for the calling thread. With no number, it is as at first.
void select_device(std::optional<int> ordinal);
void select_host();

// For tests: makes current_device() return this one, until it is called with null.
void override_device(Device* device);

}  // namespace wavefft
