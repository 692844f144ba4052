#include "distributed/execution/progress.h"

#include <mutex>
#include <thread>

namespace wavefft::distributed {
namespace {

struct Unthreaded {
  std::mutex mutex;
  std::vector<Execution*> executions;
};

// Returns whether any has more to do.
bool advance_all_but(const Execution* own) {
  auto& [mutex, executions] = everlasting<Unthreaded>();
  const std::lock_guard lock(mutex);
  bool has_more = false;
  for (Execution* execution : executions) has_more |= execution != own && !execution->advance(false);
  return has_more;
}

}  // namespace

void run_to_end(Execution& execution) {
  while (!execution.advance(/*may_wait=*/!advance_all_but(&execution))) std::this_thread::yield();
}

Progress::Progress(Execution& execution, bool has_thread) : execution_(execution) {
  if (has_thread) {
    try {
      thread_ = std::async(std::launch::async, &Execution::advance, &execution, true);
    } catch (const std::system_error&) {
      execution.advance(true);  // the other ranks count on this one
    }
    return;
  }
  advance_all_but(nullptr);
  execution.advance(false);
  auto& [mutex, executions] = everlasting<Unthreaded>();
  const std::lock_guard lock(mutex);
  executions.push_back(&execution);
}

Progress::~Progress() {
  auto& [mutex, executions] = everlasting<Unthreaded>();
  const std::lock_guard lock(mutex);
  erase_if(executions, [&](const Execution* execution) { return execution == &execution_; });
}

bool Progress::is_done() {
  if (thread_.valid()) return thread_.wait_for(std::chrono::seconds(0)) == std::future_status::ready;
  advance_all_but(&execution_);
  return execution_.advance(false);
}

void Progress::wait() { thread_.valid() ? void(thread_.get()) : run_to_end(execution_); }

}  // namespace wavefft::distributed
