#pragma once

#include <string>

#include "cases/problem_of.h"
#include "planner/planner.h"

namespace wavefft::test {

using client::problem_of;

inline Traits traits(const std::string& architecture) { return known_traits(architecture).value(); }

inline Schedule planned(const std::string& architecture, const std::string& line,
                        const TuningTable& tuning = built_in_tuning()) {
  PlanOptions options;
  options.tuning = &tuning;
  return best_schedule(problem_of(line), traits(architecture), options);
}

}  // namespace wavefft::test
