// A problem made ready on one device. Unlike a Plan, it checks what each execution is given.
#pragma once

#include <array>
#include <memory>
#include <mutex>
#include <string>

#include "engine/changeover.h"
#include "plan/loans.h"
#include "plan/plan.h"
#include "problem/overlap.h"
#include "problem/problem.h"

namespace wavefft {

// Everything about one execution but its buffers and what is lent to it.
struct ExecutionOptions {
  Callback load, store;
  std::array<void*, 2> source_data{};  // for the load and the store callback, if they are compiled in
  SideArrays arrays;
};

void check_side_array(const void* pointer, Precision precision, const char* name, const char* setter);
// For an entry of the caller's array `name`.
void check_buffer(const void* buffer, const char* name, size_t index, int scalar_bytes);

class Executable {
 public:
  // See built() in engine.h. The launches are the schedule's, of either kind.
  Executable(Problem problem, const Schedule& schedule, std::vector<Launch> launches, Device& device);
  ~Executable();

  // It is to change over to the schedule's own launches, and asks for their kernels after so many executions.
  Changeover& plan_changeover(const Schedule& schedule, uint64_t executions);

  [[nodiscard]] const Problem& problem() const { return problem_; }
  [[nodiscard]] Device& device() const { return device_; }
  [[nodiscard]] const Plan& plan() const { return plan_; }
  [[nodiscard]] size_t work_bytes() const { return plan_.work_bytes(); }
  // "key: value" lines, and then a line for each launch.
  [[nodiscard]] std::string text() const;

  // What runs with the options' callbacks, which it compiles if they are new. With none, it is this one.
  [[nodiscard]] const Executable& variant_for(const ExecutionOptions& options) const;
  // Checks everything before it enqueues anything. The buffers are the caller's arrays, a pointer a plane.
  void execute(void* const* in_buffer, void* const* out_buffer, const Loan& loan,
               const ExecutionOptions& options = {}) const;
  // Checks nothing.
  void enqueue(const Operands& operands) const;

 private:
  Problem problem_;
  Device& device_;
  Plan plan_;
  std::shared_ptr<Changeover> changeover_;
  std::vector<SideArray> side_arrays_ = side_arrays(problem_);
  DisjointArrays arrays_;
  // Callbacks by pointer arrive at execution, so these are made on first use: for a load, a store, and both.
  mutable std::mutex variants_mutex_;
  mutable std::array<std::unique_ptr<const Executable>, 3> variants_;
};

}  // namespace wavefft
