// A request as a list of problems. Nearly always there is one. There are more for a halfcomplex or Hartley
// axis, for a rank that is too high for one plan, and for arrays that overlap in a way that no plan in place
// allows.
#pragma once

#include "api/fftw/request.h"

namespace wavefft::fftw {

// How the output lies to the input.
enum class Placement { apart, same, overlapping };

// The last three are scratch arrays: two that stages use in turn, and one for the spectrum within a stage.
enum Slot { input, output, first_scratch, second_scratch, spectrum, slots };

struct Step {
  Problem problem;
  Slot from, to;
  bool zeroes_first = false;  // the whole of the array that it writes
};

struct Steps {
  std::vector<Step> steps;
  std::array<int64_t, slots> bytes{};  // of the scratch arrays
};

Steps steps_of(const Request& request, Placement placement);

}  // namespace wavefft::fftw
