#pragma once

#include <string>

#include "problem/problem.h"

namespace wavefft {

// All that a schedule depends on in a problem. It is part of the cache's keys, which are a stored format.
std::string layout_key(const Problem& given);

}  // namespace wavefft
