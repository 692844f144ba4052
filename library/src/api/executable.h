// What a plan handle of any C interface holds: a checked Problem, made ready on the current device.
#pragma once

#include <array>
#include <memory>
#include <mutex>
#include <string>

#include "effort/effort.h"
#include "plan/plan.h"
#include "problem/problem.h"

namespace wavefft {

// Everything about one execution but its buffers.
struct ExecutionOptions {
  void* work = nullptr;
  size_t work_bytes = 0;
  Stream stream = nullptr;
  Callback load, store;
  std::array<void*, 2> source_data{};  // for the load and the store callback, if they are compiled in
  const void* spectrum = nullptr;

  void set_work_buffer(void* buffer, size_t bytes);
};

class Executable {
 public:
  // `parameters` are "key: value" lines that describe the problem in its own interface's terms.
  Executable(Problem problem, std::string parameters, std::optional<Effort> effort = std::nullopt);

  [[nodiscard]] const Problem& problem() const { return problem_; }
  [[nodiscard]] Device& device() const { return device_; }
  [[nodiscard]] size_t work_bytes() const { return plan_->work_bytes(); }
  // The parameters and then the launches, one a line.
  [[nodiscard]] std::string text() const;

  // Checks everything before it enqueues anything. The buffers are the caller's arrays, a pointer a plane.
  void execute(void* const* in_buffer, void* const* out_buffer, const ExecutionOptions& options) const;

 private:
  const Plan& plan_with_callbacks(bool load, bool store) const;

  Problem problem_;
  std::string parameters_;
  Device& device_;
  std::unique_ptr<const Plan> plan_;
  // Callbacks arrive at execution, so these are made on first use: for a load, a store, and both.
  mutable std::mutex variants_mutex_;
  mutable std::array<std::unique_ptr<const Plan>, 3> variants_;
};

}  // namespace wavefft
