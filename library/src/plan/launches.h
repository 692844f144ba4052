#pragma once

#include <array>
#include <memory>
#include <string>
#include <vector>

#include "plan/schedule.h"

namespace wavefft {

struct Callback {
  void* function = nullptr;
  void* data = nullptr;
};

// What one execution works on. An in-place plan is given its buffers as both `in` and `out`.
struct Operands {
  std::array<void*, 2> in{}, out{};  // the second is the imaginary plane
  void* work = nullptr;              // at least work_bytes(), or null for one that the plan keeps
  SideArrays arrays;
  Stream stream = nullptr;
  Callback load, store;
};

// Launches made ready on one device: kernels compiled, tables uploaded.
class LoadedLaunches {
 public:
  LoadedLaunches(std::vector<Launch> launches, Device& device, TableMaker make);

  // One pointer for them all, which a graph can hold. It is null if there are none.
  [[nodiscard]] std::shared_ptr<const void> tables() const { return tables_->empty() ? nullptr : tables_; }
  void enqueue(const Operands& operands, void* work) const;
  // Which kind of kernels they have, and then a line for each launch.
  [[nodiscard]] std::string text() const;

 private:
  using Tables = std::vector<std::shared_ptr<const void>>;

  Device& device_;
  std::vector<Launch> launches_;
  std::vector<std::shared_ptr<const Kernel>> kernels_;
  std::shared_ptr<Tables> tables_ = std::make_shared<Tables>();
};

}  // namespace wavefft
