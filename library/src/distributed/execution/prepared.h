// A rank program, made ready on its devices: what all of a plan's executions share.
#pragma once

#include <map>
#include <memory>

#include "distributed/planning/local_plans.h"
#include "plan/work_area.h"
#include "support/lifetime.h"

namespace wavefft::distributed {

struct Workspace {
  Device* device = nullptr;
  std::array<int64_t, device_areas> starts{};
  int64_t bytes = 0;
  std::shared_ptr<void> chirps;
  std::unique_ptr<WorkPool> pool;  // for executions in one process that are lent no buffer
};

// An execution is a list of these, so that it can stop at any that would wait and go on later.
struct Action {
  enum Verb {
    compute,  // enqueues steps
    depart,   // marks that the piece is produced and that its places are free, and enqueues its peer copies
    post,     // waits for that mark, and starts the piece's messages
    follow_copies,  // holds the streams back until the peer copies are done
    arrive,         // waits for the messages
  };

  Verb verb;
  const Piece* piece = nullptr;
  const std::vector<LocalStep>* steps = nullptr;
  size_t batch = 0;  // of the mailbox
};

class Prepared : NotCopied {
 public:
  Prepared(RankProgram program, const Distribution& all, int rank, const PlanOptions& options);

  [[nodiscard]] const RankProgram& program() const { return program_; }
  [[nodiscard]] const LocalPlans& plans() const { return plans_; }
  [[nodiscard]] const std::map<int, Workspace>& workspaces() const { return workspaces_; }  // by device
  // While a piece travels, the one before it is consumed and the one after it is produced. That is posted
  // before the wait, so that the link is not idle while MPI shakes hands.
  [[nodiscard]] const std::vector<Action>& actions() const { return actions_; }
  [[nodiscard]] std::string text() const;

 private:
  RankProgram program_;
  LocalPlans plans_;
  std::map<int, Workspace> workspaces_;
  std::vector<Action> actions_;
};

}  // namespace wavefft::distributed
