// A Problem in words, for interfaces that have no terms of their own for it.
#pragma once

#include <string>

#include "problem/problem.h"

namespace wavefft {

// A line for each axis and loop.
std::string axes_text(const Problem& problem);
const char* precision_name(Precision precision);

}  // namespace wavefft
