// The library's own form of a case, for clients that call the planner themselves.
#pragma once

#include <algorithm>

#include "api/rocfft/handles.h"
#include "cases/plan.h"
#include "cases/text.h"
#include "problem/validate.h"

namespace wavefft::client {

inline Problem problem_of(Case given) {
  // rocFFT's interfaces put the batch before a transpose's loops, and take any stride for a length of 1.
  if (given.is_transpose())
    std::rotate(given.dimensions.begin(), given.dimensions.end() - 1, given.dimensions.end());
  for (Dimension& dimension : given.dimensions) {
    for (ptrdiff_t& stride : dimension.strides)
      stride = given.extended ? stride : std::max<ptrdiff_t>(stride, 0);
  }
  Problem problem = to_problem(*describe(given).get());
  for (const Role role : {input, output}) {
    Side& side = role == input ? problem.in : problem.out;
    std::copy_n(given.layout(role).offsets.begin(), 2, side.offsets.begin());
    side.callback = given.through == Through::pointers;
  }
  validate(problem);
  return problem;
}

inline Problem problem_of(const std::string& line) { return problem_of(parse_case(line)); }

}  // namespace wavefft::client
