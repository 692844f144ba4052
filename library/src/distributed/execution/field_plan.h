// A transform over fields, made ready on this rank's devices.
#pragma once

#include <functional>
#include <memory>
#include <mutex>
#include <optional>
#include <string>

#include "distributed/execution/brick_buffers.h"
#include "distributed/execution/run.h"

namespace wavefft::distributed {

struct Request {
  Distribution own;        // with this rank's bricks only, which have been checked one by one
  std::string parameters;  // "key: value" lines, which must be the same on every rank
  PlanOptions options;
};

// Making and executing one are collective. The request comes from a function, so that all ranks agree on an
// error in it before any rank returns.
class FieldPlan {
 public:
  FieldPlan(std::unique_ptr<Communicator> communicator, const std::function<Request()>& request);

  [[nodiscard]] const Distribution& own() const { return request_.own; }
  // On the current device or, if the plan does not use that, on the one that was current when it was made.
  [[nodiscard]] size_t work_bytes() const;
  [[nodiscard]] size_t work_bytes_on(int ordinal) const;
  [[nodiscard]] std::string text() const;
  // Executions run one at a time. Where a device is lent no work buffer, the plan keeps one.
  void execute(void* const* in, void* const* out, const Loans& loans, const ExecutionOptions& options,
               const Timers& timers) const;

 private:
  struct Workspace {
    Device* device = nullptr;
    std::array<int64_t, device_areas> starts{};
    int64_t bytes = 0;
    std::shared_ptr<void> memory, copy_stream;
  };

  void read_variables();
  void prepare(int64_t share_bytes);
  [[nodiscard]] DeviceContext context(Workspace& workspace, const Loan& loan) const;

  std::unique_ptr<Communicator> communicator_;
  Request request_;
  int home_ = 0, pieces_ = 0;
  bool via_host_ = false;
  RankProgram program_;
  std::optional<LocalPlans> plans_;
  std::array<std::shared_ptr<void>, all_areas> pinned_;
  mutable std::mutex executing_;
  mutable std::optional<BrickBuffers> buffers_;
  mutable std::map<int, Workspace> workspaces_;
  mutable std::map<int, DeviceContext> contexts_;
};

}  // namespace wavefft::distributed
