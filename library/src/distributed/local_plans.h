// Makes a script's steps ready on their devices.
#pragma once

#include <iosfwd>
#include <memory>
#include <vector>

#include "distributed/script.h"
#include "effort/effort.h"
#include "plan/plan.h"

namespace wavefft::distributed {

class LocalPlans {
 public:
  // Steps that would need more than `most_work_bytes` of their own are cut into smaller ones, where
  // they can be. Steps of one shape share a plan.
  LocalPlans(Script& script, int64_t most_work_bytes, Effort effort);

  // For a step that has a problem.
  [[nodiscard]] const Plan& plan_of(const Step& step) const { return *plans_.at(step.plan); }
  [[nodiscard]] int64_t work_bytes(int device) const;
  void print(std::ostream& out) const;

 private:
  std::vector<std::unique_ptr<const Plan>> plans_;
  std::vector<int> devices_;  // of each plan
};

}  // namespace wavefft::distributed
