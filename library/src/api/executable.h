// What a plan handle of any C interface holds: a checked Problem, made ready on the current device.
#pragma once

#include <array>
#include <memory>
#include <mutex>
#include <string>

#include "effort/effort.h"
#include "plan/loans.h"
#include "plan/plan.h"
#include "problem/overlap.h"
#include "problem/problem.h"

namespace wavefft {

// Everything about one execution but its buffers and what is lent to it.
struct ExecutionOptions {
  Callback load, store;
  std::array<void*, 2> source_data{};  // for the load and the store callback, if they are compiled in
  const void* spectrum = nullptr;
};

// For an entry of the caller's array `name`.
void check_buffer(const void* buffer, const char* name, size_t index, int scalar_bytes);

// The C interfaces take callbacks as host arrays, either of which may be NULL.
inline Callback first_callback(void* const* functions, void* const* data) {
  return functions == nullptr ? Callback{} : Callback{functions[0], data == nullptr ? nullptr : data[0]};
}

// A line for each axis and loop, for the parameters of an interface that has no terms of its own for them.
std::string axes_text(const Problem& problem);
const char* precision_name(Precision precision);

class Executable {
 public:
  // `parameters` are "key: value" lines that describe the problem in its own interface's terms.
  Executable(const Problem& problem, std::string parameters, std::optional<Effort> effort = std::nullopt);
  // For a valid problem whose schedule is at hand.
  Executable(Problem problem, std::string parameters, const Schedule& schedule);

  [[nodiscard]] const Problem& problem() const { return problem_; }
  [[nodiscard]] Device& device() const { return device_; }
  [[nodiscard]] size_t work_bytes() const { return plain_.plan.work_bytes(); }
  // The parameters and then the launches, one a line.
  [[nodiscard]] std::string text() const;

  // Compiles now what the options' callbacks need, and returns the work bytes of an execution with them.
  [[nodiscard]] size_t prepare(const ExecutionOptions& options) const {
    return variant_for(options).plan.work_bytes();
  }
  // Checks everything before it enqueues anything. The buffers are the caller's arrays, a pointer a plane.
  void execute(void* const* in_buffer, void* const* out_buffer, const Loan& loan,
               const ExecutionOptions& options = {}) const;

 private:
  struct Variant {
    Variant(const Problem& problem, const Schedule& schedule, Device& device);

    Plan plan;
    DisjointArrays arrays;
  };

  const Variant& variant_for(const ExecutionOptions& options) const;

  Problem problem_;
  std::string parameters_;
  Device& device_;
  Variant plain_;
  // Callbacks arrive at execution, so these are made on first use: for a load, a store, and both.
  mutable std::mutex variants_mutex_;
  mutable std::array<std::unique_ptr<const Variant>, 3> variants_;
};

}  // namespace wavefft
