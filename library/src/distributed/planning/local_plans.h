// Makes a rank program's steps ready on their devices.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "distributed/planning/rank_program.h"
#include "engine/engine.h"

namespace wavefft::distributed {

class LocalPlans {
 public:
  // Divides steps whose own work would take the rank past its promised shares, where they can be divided, and
  // sizes the program's areas for what results. Steps of one shape share a plan.
  LocalPlans(RankProgram& program, int64_t share_bytes, const PlanOptions& options);

  // For a step that has a problem.
  [[nodiscard]] const Executable& plan_of(const LocalStep& step) const { return *plans_.at(step.plan); }
  [[nodiscard]] std::string text() const;

 private:
  std::vector<std::unique_ptr<const Executable>> plans_;
  std::vector<int> devices_;  // of each plan
};

}  // namespace wavefft::distributed
