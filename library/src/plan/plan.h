#pragma once

#include <array>
#include <cstddef>
#include <iosfwd>
#include <memory>

#include "device/device.h"

namespace wavefft {

struct Schedule;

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

  [[nodiscard]] size_t work_bytes() const;
  void execute(const Operands& operands) const;
  // One line for each launch: its kernel, tile shape and the bytes that it moves.
  void print(std::ostream& out) const;

 private:
  void enqueue(const Operands& operands, void* work) const;

  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace wavefft
