// A Problem in words, for logs and printed plans.
#pragma once

#include <string>

#include "problem/problem.h"

namespace wavefft {

struct DescribedProblem {
  Problem problem;
  std::string parameters;  // "key: value" lines, in the terms of the interface that was called
};

// A line for each axis and loop.
std::string axes_text(const Problem& problem);
// A line for each format, factor or product that is set.
std::string operator_text(const Problem& problem);
// The parameters of a problem that has no terms of its own interface's.
std::string parameters_text(const char* interface, const Problem& problem);
const char* precision_name(Precision precision);

}  // namespace wavefft
