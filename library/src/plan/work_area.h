// Work memory that executions share safely, whatever their threads and streams.
#pragma once

#include <deque>
#include <memory>
#include <mutex>
#include <optional>

#include "device/device.h"

namespace wavefft {

// One buffer, which executions use one at a time: on the host while they enqueue, and on the device while
// they run.
class WorkArea {
 public:
  explicit WorkArea(Device& device, std::shared_ptr<void> memory = nullptr)
      : device_(device), last_use_(device.event()), memory_(std::move(memory)) {}

  // Calls `enqueue(memory)`. Its work starts after the last execution's, unless the stream is being captured:
  // a graph runs when the program says so.
  template <class Enqueue>
  void use(Stream stream, Queue queue, const Enqueue& enqueue) {
    const std::lock_guard lock(mutex_);
    if (queue.capture != 0) {
      graph_ended_ = device_.give_to_graph(stream, memory_);
      return enqueue(memory_.get());
    }
    if (last_stream_ && *last_stream_ != queue.stream) last_use_->hold_back(stream, device_.ordinal());
    last_stream_ = queue.stream;
    try {
      enqueue(memory_.get());
    } catch (...) {
      last_use_->record(stream);  // some of it may be running
      throw;
    }
    last_use_->record(stream);
  }

  // If the memory is new, the next execution does not wait for earlier ones.
  void replace(std::shared_ptr<void> memory);
  // Neither of these waits. The second is true just once, if the graph that last used the area is gone.
  [[nodiscard]] bool is_idle();
  [[nodiscard]] bool take_back_from_graph();

 private:
  Device& device_;
  std::unique_ptr<Event> last_use_;
  std::mutex mutex_;
  std::shared_ptr<void> memory_;
  std::optional<uint64_t> last_stream_;
  GraphEnded graph_ended_;
};

// For executions that bring no work buffer. It has an area for each stream that is busy at the same time, up
// to a few, and one for each graph that is alive.
class WorkPool {
 public:
  WorkPool(Device& device, size_t bytes) : device_(device), bytes_(bytes) {}

  WorkArea& area_for(Queue queue);

 private:
  struct Entry {
    Entry(Device& device, size_t bytes) : area(device, owned(device, bytes)) {}

    WorkArea area;
    Queue user;
  };

  Entry& for_a_stream();
  Entry& for_a_graph();

  Device& device_;
  size_t bytes_;
  std::mutex mutex_;
  std::deque<Entry> of_streams_, of_graphs_;
  size_t next_shared_ = 0;
};

}  // namespace wavefft
