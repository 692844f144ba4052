// Splits a job in two, and finds a home for the array between them.
#pragma once

#include "planner/job.h"

namespace wavefft {

// The second job transforms the axes after `axis`, and this factor of that axis. If `axis` is past the last,
// it has none.
struct Split {
  size_t axis;
  int64_t factor;
  bool swaps =
      false;  // in place with no work array: the job that loops over the shorter digit has a rendezvous
  bool pairs_odd_inverse = false;  // a real inverse pairs its columns although their number is odd
};

struct SubJobs {
  Job first, second;
  bool through_work;  // the whole array between them is in the work buffer
  int64_t work_end;
  std::optional<Job> third = std::nullopt;  // of a convolution: the first job's inverse
};

SubJobs split_job(const Job& job, Split split, int avoided_stride_bytes = 0);  // as in Search
SubJobs split_convolution(const Job& job, Split split);

}  // namespace wavefft
