// The search for the cheapest way to do a job. It offers the job to each solver that takes its form. A solver
// may decline, or offer candidates, and hands any sub-job back to the search without knowing who will
// solve it.
#pragma once

#include <functional>
#include <limits>
#include <map>
#include <memory>
#include <optional>
#include <vector>

#include "planner/cost/cost.h"
#include "planner/family.h"
#include "planner/job.h"
#include "planner/options.h"

namespace wavefft {

// A job that one kernel does. Its launch is written out only if it is chosen.
struct Pass {
  std::shared_ptr<const Job> job;
  std::function<Launch(const Job&, const Traits&)> write;
  std::function<std::vector<Launch>(const Job&, const Traits&)> write_general;
  std::function<double(const Job&, const Traits&)> estimate;  // its cost with other weights, for fitting them
  std::function<Demand(const Job&, const Traits&)> demand = {};  // of an FFT's work-group
  int64_t groups = 0;

  [[nodiscard]] Launch launch(const Traits& traits) const { return write(*job, traits); }
  [[nodiscard]] std::vector<Launch> general_launches(const Traits& traits) const {
    return write_general(*job, traits);
  }
};

// A way to do a job.
struct Candidate {
  double cost = 0;       // in the device's clocks
  int64_t work_end = 0;  // how many scalars of the work buffer it needs
  std::vector<Pass> passes;
  Choices choices = {};
  std::string derivation = {};  // as in Schedule

  void append(const Candidate& later);
  void credit(const char* solver) { derivation = solver + ('(' + derivation + ')'); }
};

using Candidates = std::vector<Candidate>;

// Two candidates, one after the other. If the job is reversed, the second runs first.
Candidate sequence(const Job& job, Candidate first, Candidate second);

// What the searches for one problem have learnt.
struct Findings {
  struct Shortlisted {
    TileShape shape;
    double least_cost;  // with no bank conflicts
    double handicap;    // above 1 only when measuring: it keeps near twins from crowding out other shapes
    std::optional<SharedLayout> layout = std::nullopt;
  };

  std::map<std::string, std::vector<Shortlisted>> best_shapes;  // by a pass's digest and task
  bool lacked_work = false;                                     // something was declined for its work array
};

struct Search {
  Search(const Traits& device, const PlanOptions& wishes)
      : traits(&device), options(wishes), family(&family_for(device, wishes)) {}

  const Traits* traits;
  PlanOptions options;
  const KernelFamily* family;
  bool exhaustive = false;  // offer everything that may be worth timing, not only what may be cheapest
  double bound = std::numeric_limits<double>::infinity();  // a candidate that costs this much is of no use
  int64_t most_work_bytes = INT64_MAX;                     // for whole arrays between passes
  int threads = 0;                                         // if not 0, every work-group must have this many
  int avoided_stride_bytes = 0;  // if not 0, work arrays are padded to have no multiple of this as a stride
  const Choices* replay = nullptr;  // if not null, every pass must be one of these

  std::shared_ptr<Findings> findings = std::make_shared<Findings>();

  // Whether a job may use the work buffer up to this scalar.
  [[nodiscard]] bool allows_work(const Job& job, int64_t end) const {
    const bool allowed = (end - job.work_start) * job.value_bytes() / 2 <= most_work_bytes;
    findings->lacked_work |= !allowed;
    return allowed;
  }

  // The cheapest first.
  [[nodiscard]] Candidates all(const Job& job) const;
  [[nodiscard]] Candidates all_in_one_pass(const Job& job) const;
  // The cheapest for a sub-job, when the rest of its job costs `spent`.
  [[nodiscard]] std::optional<Candidate> solve(const Job& sub_job, double spent = 0) const;
  [[nodiscard]] std::optional<Candidate> solve_in_one_pass(const Job& sub_job, double spent = 0) const;
  // For sub-jobs that follow each other, with arrays between them that reach this far into the work buffer.
  [[nodiscard]] std::optional<Candidate> solve_in_turn(const std::vector<Job>& sub_jobs,
                                                       int64_t work_end) const;

  // The key of a pass among a schedule's choices.
  [[nodiscard]] std::string digest_of(const Job& job) const;
  // The tuning table's shape for a task, or null.
  [[nodiscard]] const std::string* tuned_shape(const Job& job, const std::string& task) const;
};

}  // namespace wavefft
