#include "plan/plan.h"

#include <utility>

namespace wavefft {

namespace {

// Freeing memory waits for the device, which neither an execution nor the change-over may do.
std::shared_ptr<const LoadedLaunches> released_later(std::vector<Launch> launches, Device& device,
                                                     TableMaker make) {
  auto loaded = std::make_shared<const LoadedLaunches>(std::move(launches), device, make);
  return {loaded.get(), [loaded](const void* /*same*/) mutable { release_later(std::move(loaded)); }};
}

}  // namespace

Plan::Plan(std::vector<Launch> launches, size_t work_bytes, Device& device, TableMaker make)
    : device_(device), make_(make), work_bytes_(work_bytes), own_work_(device, work_bytes) {
  release_pending();
  first_ = released_later(std::move(launches), device, make);
}

Plan::~Plan() {
  first_ = kept_for_graphs_ = nullptr;
  release_pending();
}

void Plan::change_over(std::vector<Launch> launches) {
  auto second = std::make_unique<const LoadedLaunches>(std::move(launches), device_, make_);
  const std::lock_guard lock(mutex_);
  second_ = std::move(second);
  first_ = nullptr;
}

std::shared_ptr<const LoadedLaunches> Plan::first() const {
  const std::lock_guard lock(mutex_);
  return first_;
}

void Plan::execute(const Operands& operands) const {
  const std::shared_ptr<const LoadedLaunches> launches = first();
  if (execute(launches ? *launches : *second_, operands) || !launches) return;
  const std::lock_guard lock(mutex_);
  kept_for_graphs_ = launches;
}

bool Plan::execute(const LoadedLaunches& launches, const Operands& operands) const {
  const Queue queue = device_.queue(operands.stream);
  const bool is_held =
      queue.capture == 0 || !launches.tables() || device_.give_to_graph(operands.stream, launches.tables());
  if (operands.work != nullptr || work_bytes_ == 0) {
    launches.enqueue(operands, operands.work);
  } else {
    own_work_.area_for(queue).use(operands.stream, queue,
                                  [&](void* work) { launches.enqueue(operands, work); });
  }
  return is_held;
}

std::string Plan::text() const {
  const std::shared_ptr<const LoadedLaunches> launches = first();
  return launches ? launches->text() : second_->text();
}

}  // namespace wavefft
