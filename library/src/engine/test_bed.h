// Runs schedules of one problem on buffers and a stream of its own.
#pragma once

#include <array>
#include <memory>
#include <vector>

#include "plan/plan.h"
#include "plan/schedule.h"
#include "problem/problem.h"

namespace wavefft {

class TestBed {
 public:
  // The result of `trusted` is the right one.
  TestBed(const Problem& problem, const Schedule& trusted, Device& device);

  // For one execution of each. They alternate, so that a change in the device's clock meets all alike.
  std::vector<double> seconds(const std::vector<const Schedule*>& schedules);
  bool is_right(const Schedule& schedule);

 private:
  // The planes of one side, one after the other.
  struct Array {
    std::shared_ptr<void> memory;
    size_t bytes = 0;
    std::array<void*, 2> planes{};
    Precision precision = Precision::f32;
  };

  Array allocate(std::pair<int64_t, int64_t> bytes, int planes, Precision precision) const;
  void fill(const Array& array) const;
  [[nodiscard]] std::vector<bool> compared_scalars() const;
  void run_afresh(const Schedule& schedule, const Array& out);
  // The mean seconds of `calls` executions.
  double time(const Plan& plan, const Array& out, int calls);

  const Problem& problem_;
  Device& device_;
  Array in_, out_, expected_, work_;
  std::vector<Array> side_memory_;
  SideArrays side_arrays_;
};

}  // namespace wavefft
