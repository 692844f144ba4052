// rocfft-bench's one-word description of a problem.
#pragma once

#include <string>

#include "cases/case.h"

namespace wavefft::bench {

std::string to_token(const client::Case& problem);
client::Case parse_token(const std::string& token);

}  // namespace wavefft::bench
