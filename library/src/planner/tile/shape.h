// The free choices in an FFT pass: what the planner searches and the tuning table records.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "planner/job.h"

namespace wavefft {

enum class Convolution {
  none,
  rader,
  bluestein,
  filter,  // with Job::filter, in a long convolution's middle pass
};

// How one axis is transformed: by butterflies of these radices, and then one last factor by convolution.
struct Factorisation {
  std::vector<int> radices;
  Convolution convolution = Convolution::none;
  int convolved = 1;
  std::vector<int> convolution_radices = {};
  double cost = 0;  // a rough count of instructions for each point, to rank factorisations by
};

// A loop of the job, of which a tile takes several entries.
struct BatchTile {
  size_t loop = 0;
  int extent = 1;
};

struct TileShape {
  std::vector<Factorisation> axes;
  std::vector<BatchTile> batch_tiles;
  // Whether data passes through shared memory before the first butterfly, or after the last, so that
  // neighbouring threads touch neighbouring addresses.
  bool staged_in = false;
  bool staged_out = false;
  int threads = 1;
  int fragments = 1;  // 2 or 4 if the tile is held in registers; see kernels/fft/held.h
  int halo = 0;  // how many entries of the first batch tile are also the next tile's; see kernels/io/halo.h
};

// An even real axis that is whole in a tile is transformed as half as many complex values, and then
// untangled.
inline bool uses_half_length(const Job& job) { return job.real && job.axes[0].length % 2 == 0; }

// An odd real axis that is a job's only one keeps only the lower half of its first butterfly's results.
inline bool folds_early(const Job& job) { return job.real && !uses_half_length(job) && job.axes.size() == 1; }

inline int64_t complex_length(const Job& job, size_t axis) {
  return job.axes[axis].length / (axis == 0 && uses_half_length(job) ? 2 : 1);
}

// The spellings of docs/internals/tuning.md.
std::string task_text(const Job& job);
// The part of that for operators and for shared passes, which is empty for any other job.
std::string features_text(const Job& job);
std::string shape_text(const TileShape& shape);
// Null if the text is no shape for this job.
std::optional<TileShape> parse_shape(const std::string& text, const Job& job);

}  // namespace wavefft
