// A plan that starts on the general kernels, and changes over once its own have been compiled in the
// background. The bits are the same, so all of this is only a matter of speed, and may depend on timing.
#pragma once

#include <atomic>
#include <chrono>
#include <condition_variable>
#include <memory>
#include <mutex>

#include "plan/plan.h"

namespace wavefft {

class Changeover : public std::enable_shared_from_this<Changeover> {
 public:
  // It asks for the schedule's kernels after so many executions.
  Changeover(Plan& plan, const Schedule& schedule, Device& device, uint64_t executions);

  void count_execution();
  // Asks for them now.
  void start();
  void wait_until(std::chrono::steady_clock::time_point deadline);
  // Before the plan is destroyed. Its kernels may still be compiled, for the next plan like it.
  void detach();

 private:
  friend class Background;

  [[nodiscard]] double lost_clocks() const { return clocks_ * static_cast<double>(executions_ + 1); }
  // With the kernels at hand, or else having failed.
  void finish(bool changes_over);

  Device& device_;
  const uint64_t generation_;
  const unsigned fork_depth_;
  const double clocks_;  // that one execution loses, roughly
  const uint64_t enough_executions_;
  std::vector<KernelSpec> specs_;
  uint64_t digest_;
  std::atomic<uint64_t> executions_{0};
  std::atomic<bool> is_started_{false}, is_detached_{false};
  std::vector<std::string> variables_;  // when it was started

  std::mutex mutex_;
  std::condition_variable finished_;
  Plan* plan_;  // null once it is finished or detached
  std::vector<Launch> launches_;
};

// The function is told why a plan stays on the general kernels. It is called on the library's threads.
void on_background_failure(void (*report)(const std::string&));

}  // namespace wavefft
