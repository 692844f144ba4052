#include "plan/work_area.h"

namespace wavefft {

void WorkArea::replace(std::shared_ptr<void> memory) {
  const std::lock_guard lock(mutex_);
  if (memory != memory_) last_stream_.reset();
  memory_ = std::move(memory);
}

bool WorkArea::is_idle() {
  const std::unique_lock lock(mutex_, std::try_to_lock);
  return lock && last_use_->has_passed();
}

bool WorkArea::take_back_from_graph() {
  const std::unique_lock lock(mutex_, std::try_to_lock);
  if (!lock || !graph_ended_ || !*graph_ended_) return false;
  graph_ended_.reset();
  return true;
}

WorkArea& WorkPool::area_for(Queue queue) {
  const std::lock_guard lock(mutex_);
  for (Entry& entry : queue.capture != 0 ? of_graphs_ : of_streams_) {
    if (entry.user.stream == queue.stream && entry.user.capture == queue.capture) return entry.area;
  }
  Entry& entry = queue.capture != 0 ? for_a_graph() : for_a_stream();
  entry.user = queue;
  return entry.area;
}

WorkPool::Entry& WorkPool::for_a_stream() {
  // GPUs have four or eight hardware queues, so more streams than this seldom run side by side.
  constexpr size_t most = 8;
  for (Entry& entry : of_streams_) {
    if (entry.area.is_idle()) return entry;
  }
  return of_streams_.size() < most ? of_streams_.emplace_back(device_, bytes_)
                                   : of_streams_[next_shared_++ % most];
}

WorkPool::Entry& WorkPool::for_a_graph() {
  for (Entry& entry : of_graphs_) {
    if (entry.area.take_back_from_graph()) return entry;
  }
  return of_graphs_.emplace_back(device_, bytes_);
}

}  // namespace wavefft
