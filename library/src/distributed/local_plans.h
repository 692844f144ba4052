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
  // Cuts steps whose own work would take the rank past its promised shares, where they can be cut, and sizes
  // the script's areas for what results. Steps of one shape share a plan.
  LocalPlans(Script& script, int64_t share_bytes, Effort effort);

  // For a step that has a problem.
  [[nodiscard]] const Plan& plan_of(const Step& step) const { return *plans_.at(step.plan); }
  void print(std::ostream& out) const;

 private:
  std::vector<std::unique_ptr<const Plan>> plans_;
  std::vector<int> devices_;  // of each plan
};

}  // namespace wavefft::distributed
