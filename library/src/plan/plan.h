#pragma once

#include <array>
#include <cstddef>
#include <memory>
#include <string>
#include <vector>

#include "plan/schedule.h"
#include "plan/work_area.h"

namespace wavefft {

struct Callback {
  void* function = nullptr;
  void* data = nullptr;
};

// What one execution works on. An in-place plan is given its buffers as both `in` and `out`.
struct Operands {
  std::array<void*, 2> in{}, out{};  // the second is the imaginary plane
  void* work = nullptr;              // at least work_bytes(), or null for one that the plan keeps
  const void* spectrum = nullptr;
  Stream stream = nullptr;
  Callback load, store;
};

// A schedule made ready on one device: kernels compiled, tables uploaded. Any number of threads may execute
// it.
class Plan {
 public:
  Plan(const Schedule& schedule, Device& device);
  ~Plan();

  [[nodiscard]] size_t work_bytes() const { return schedule_.work_bytes; }
  void execute(const Operands& operands) const;
  // One line for each launch: its kernel, tile shape and the bytes that it moves.
  [[nodiscard]] std::string text() const;

 private:
  using Tables = std::vector<std::shared_ptr<const void>>;

  void enqueue(const Operands& operands, void* work) const;

  Device& device_;
  Schedule schedule_;
  std::vector<std::shared_ptr<const Kernel>> kernels_;
  // One pointer, so that a graph can hold them all.
  std::shared_ptr<Tables> tables_ = std::make_shared<Tables>();
  mutable WorkPool own_work_;  // for executions that bring no work buffer
};

}  // namespace wavefft
