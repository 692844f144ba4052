// What Bluestein's and Rader's algorithms share when they take several passes. Each turns a transform into a
// cyclic convolution. That sequence is a matrix in the work buffer, and is convolved by the four-step
// algorithm: one job transforms its columns, one twiddles and convolves its rows, and the first job's
// transpose brings it back.
#pragma once

#include "planner/search.h"

namespace wavefft {

struct ConvolvedMatrix {
  int64_t rows, cols;
  int64_t margin = 0;  // values that are left free before its first row
};

// The stride of each of a job's loops, which have a matrix for each entry.
struct MatrixArray {
  std::vector<WorkDim> loops;
  Port port;  // at the first matrix's first row
  int64_t work_end;
};

MatrixArray matrices_of(const Job& job, ConvolvedMatrix matrix);

// The job from one side of the transform to the matrices. For the side that is written, it is reversed. The
// caller gives its input the part that turns the axis into the sequence.
Job columns_job(const Job& job, bool input, ConvolvedMatrix matrix);

// The cheapest of the three jobs together, if that is within the search's bound when the rest costs `spent`.
std::optional<Candidate> solve_convolution(const Job& job, const Search& search, ConvolvedMatrix matrix,
                                           const Job& entry, const Job& exit, TableSpec::Kind filter,
                                           double spent = 0);

// The likeliest come first, so that their costs cut the others' searches short.
void sort_by_promise(std::vector<ConvolvedMatrix>& matrices, const Job& job);

}  // namespace wavefft
