// What solvers and the search that calls them know of each other.
#pragma once

#include <functional>
#include <limits>
#include <memory>
#include <optional>
#include <vector>

#include "planner/cost.h"
#include "planner/job.h"
#include "planner/tuning.h"
#include "runtime/traits.h"

namespace wavefft {

// A job that one kernel does. Its launch is written out only if it is chosen.
struct Pass {
  std::shared_ptr<const Job> job;
  std::function<Launch(const Job&)> write;
  Demand demand = {};  // of an FFT's work-group
  int64_t groups = 0;

  [[nodiscard]] Launch launch() const { return write(*job); }
};

// A way to do a job.
struct Candidate {
  double cost = 0;
  int64_t work_end = 0;  // in scalars
  std::vector<Pass> passes;
  Choices choices = {};
  std::string derivation = {};  // as in Schedule

  void append(const Candidate& later);
  void credit(const char* solver) { derivation = solver + ('(' + derivation + ')'); }
};

using Candidates = std::vector<Candidate>;

// Two candidates, one after the other in the job's own direction.
Candidate sequence(const Job& job, Candidate first, Candidate second);

struct Search {
  const Traits& traits;
  const TuningTable& tuning;
  bool exhaustive = false;  // offer everything that may be worth timing, not only what may be cheapest
  double bound = std::numeric_limits<double>::infinity();  // a candidate this dear is of no use
  int64_t most_work_bytes = INT64_MAX;                     // for whole arrays between passes
  int threads = 0;                                         // if not 0, every work-group must have this many
  const Choices* script = nullptr;                         // if not null, a pass must be one of these

  [[nodiscard]] bool allows_work(const Job& job, int64_t scalars) const {
    return (scalars - job.work_start) * job.value_bytes() / 2 <= most_work_bytes;
  }

  // The cheapest first.
  [[nodiscard]] Candidates all(const Job& job) const;
  [[nodiscard]] Candidates all_in_one_pass(const Job& job) const;  // in no order
  // For a part of a job, whose other parts cost `spent`.
  [[nodiscard]] std::optional<Candidate> solve(const Job& part, double spent = 0) const;
  [[nodiscard]] std::optional<Candidate> solve_in_one_pass(const Job& part) const;
  // Tells a pass from the others of a plan, and from the same one under other limits.
  [[nodiscard]] std::string digest_of(const Job& job) const;
  // The tuning table's shape for a task, or null.
  [[nodiscard]] const std::string* tuned_shape(const Job& job, const std::string& task) const;
};

// A solver returns nothing if the job is not for it.
namespace solvers {
Candidates transpose(const Job& job, const Search& search);
Candidates in_place(const Job& job, const Search& search);
Candidates chain(const Job& job, const Search& search);
Candidates on_chip(const Job& job, const Search& search);
Candidates split(const Job& job, const Search& search);
Candidates bluestein(const Job& job, const Search& search);
Candidates fuse(const Job& job, const Search& search);
}  // namespace solvers

// The candidate itself or, if it needs much work memory, the same job done a piece of its batch at a time.
Candidate in_pieces(const Job& job, const Search& search, Candidate whole, int64_t most_work_bytes);

}  // namespace wavefft
