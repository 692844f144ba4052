// A transform over fields, made ready on this rank's devices.
#pragma once

#include <functional>
#include <memory>
#include <mutex>
#include <optional>
#include <string>

#include "distributed/run.h"
#include "plan/loans.h"

namespace wavefft::distributed {

struct Request {
  Distribution own;        // with this rank's bricks only, which have been checked one by one
  std::string parameters;  // "key: value" lines, which must be the same on every rank
  std::optional<Effort> effort;
};

// One execution, with buffers that have been checked.
struct Call {
  void* const* in = nullptr;
  void* const* out = nullptr;
  const Loans* loans = nullptr;  // where a device has no work buffer, the plan keeps one
  Timers timers{};
};

// Making and executing one are collective. Their arguments come from functions, so that all ranks agree on an
// error in them before any rank returns.
class FieldPlan {
 public:
  FieldPlan(std::unique_ptr<Communicator> communicator, const std::function<Request()>& request);

  [[nodiscard]] const Distribution& own() const { return request_.own; }
  // By the device's ordinal.
  [[nodiscard]] std::map<int, size_t> work_sizes() const;
  // On the current device or, if the plan does not use that, on the one that was current when it was made.
  [[nodiscard]] size_t work_bytes() const;
  [[nodiscard]] std::string text() const;
  // Executions take turns, and `call` runs within the turn.
  void execute(const std::function<Call()>& call) const;

 private:
  struct Workshop {
    Device* device = nullptr;
    std::array<int64_t, device_areas> starts{};
    int64_t bytes = 0;
    std::shared_ptr<void> memory, copy_stream;
  };

  void read_variables();
  void prepare(int64_t share_bytes);
  [[nodiscard]] Station station(int ordinal, Workshop& workshop, const Call& call) const;

  std::unique_ptr<Communicator> communicator_;
  Request request_;
  int home_ = 0, pieces_ = 0;
  bool staged_ = false;
  Script script_;
  std::optional<LocalPlans> plans_;
  std::array<std::shared_ptr<void>, all_areas> pinned_;
  mutable std::mutex executing_;
  mutable std::map<int, Workshop> workshops_;
  mutable std::map<int, Station> stations_;
};

}  // namespace wavefft::distributed
