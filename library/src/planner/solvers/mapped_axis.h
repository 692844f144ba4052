// Turns an axis's windows, and its cosine or sine transform, into Mappings on an FFT's two ports.
#pragma once

#include "planner/job.h"

namespace wavefft {

// The job has one axis. If that has a cosine or sine transform, the job is not reversed, and its sides are
// real.
Job with_mappings(Job job);

}  // namespace wavefft
