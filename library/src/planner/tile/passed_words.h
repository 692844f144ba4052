// Which words of its arguments a specialised kernel is passed; see kernels/passed.h.
#pragma once

#include "plan/schedule.h"

namespace wavefft {

// For a launch of one pass, whose ports have these options.
std::vector<int> passed_words(const Launch& launch, const kernels::PortOptions& in,
                              const kernels::PortOptions& out, const kernels::PortOptions& spectrum = {});

}  // namespace wavefft
