// A problem over fields, made ready on this rank's devices.
#pragma once

#include <functional>
#include <list>
#include <memory>
#include <mutex>
#include <optional>
#include <string>

#include "distributed/execution/execution.h"
#include "engine/started.h"

namespace wavefft::distributed {

struct Request {
  Distribution own;        // with this rank's bricks only, which have been checked one by one
  std::string parameters;  // "key: value" lines, which must be the same on every rank
  PlanOptions options;
  bool has_ranks = false;  // even if only one
};

// Making and executing one are collective. What may fail on one rank alone comes as a function, so that all
// ranks agree on an error in it before any rank returns.
class FieldPlan : public std::enable_shared_from_this<FieldPlan> {
 public:
  FieldPlan(std::unique_ptr<Communicator> communicator, const std::function<Request()>& request);

  [[nodiscard]] const Distribution& own() const { return request_.own; }
  [[nodiscard]] const Field& spectrum() const { return prepared_->program().spectrum; }
  // On the current device or, if the plan does not use that, on the one that was current when it was made.
  [[nodiscard]] size_t work_bytes() const;
  [[nodiscard]] size_t work_bytes_on(int ordinal) const;
  [[nodiscard]] std::string text() const;

  // Over ranks it waits for the result, and in one process it only enqueues.
  void execute(const Call& call) const;
  // For a plan that a shared_ptr owns. Over ranks, a failure is thrown by the wait.
  [[nodiscard]] std::unique_ptr<Started> start(const Call& call, const std::function<void()>& check) const;

 private:
  class OverRanks;
  using Executions = std::list<Execution>;

  [[nodiscard]] Executions::iterator started(const Call& call, bool aside,
                                             const std::function<void()>& check) const;
  void retire(Executions::iterator execution) const;

  std::unique_ptr<Communicator> communicator_;
  Request request_;
  int home_ = 0;
  Path path_ = Path::device;
  std::optional<Prepared> prepared_;
  mutable std::recursive_mutex mutex_;
  mutable Executions idle_, busy_;
};

}  // namespace wavefft::distributed
