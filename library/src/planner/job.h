// A problem as solvers see it: bound to buffers, with whatever is fused into its loads and stores.
//
// Jobs are forward transforms. A complex inverse conjugates on the way in and out. A real inverse is the real
// forward job `reversed`: the same passes, each transposed, in the opposite order. So a reversed job reads
// its `out` and writes its `in`.
#pragma once

#include <optional>
#include <vector>

#include "planner/port.h"
#include "target/traits.h"

namespace wavefft {

// A step that makes an axis's FFT a cosine or sine transform, together with its ports' IndexTables.
enum class Mixing {
  none,
  after,    // type II
  before,   // type III
  shifted,  // type IV, which mixes after an FFT of values with phases
};

// An axis or a loop, with its strides in each array.
struct Dim {
  int64_t length = 1;
  Place in, out;
  // Not 0 for the loop over the slices of fused passes. It stays the outermost, and work arrays that are made
  // within it are rings of this many slots.
  int64_t slots = 0;
  Place spectrum = {};
  AxisKind kind = AxisKind::complex;
  Window in_window = {}, out_window = {};
  // In place, the two digits of a split axis may change places within one pass. One is then an axis and the
  // other a loop, and both are marked. The tiles along that loop must have a rendezvous.
  bool swaps = false;
  bool fans_out = false;  // a convolution's loop over its outputs, which share one input
  int64_t turns = 1;      // as in turns_of()
  Mixing mixing = Mixing::none;

  [[nodiscard]] bool is_plain() const {
    return is_fourier(kind) && !in_window.drops_some() && !out_window.drops_some();
  }
};

// A dimension of a new array in the work buffer.
struct WorkDim {
  int64_t length;
  int64_t slots;  // as in Dim
  // Dimensions are laid out by the magnitude of this, such as their stride in another array.
  int64_t order = 0;
  int64_t stride = 0;
};

// Gives the dimensions packed strides, of which the fastest is `unit`. Returns the array's size. Given an
// `avoided` stride, it adds a quarter of that to the long ones that would be multiples of it.
int64_t pack(std::vector<WorkDim>& dims, int64_t unit, int64_t avoided = 0);

enum class Direction { forward, inverse, there_and_back, neither };

struct Job {
  bool is_double = false;
  bool real = false;  // the first axis is halved
  bool reversed = false;
  bool aliased = false;  // the two sides are the same memory
  std::vector<Dim> axes, loops;
  Port in, out;
  // With this it is a transform, a product with the spectrum, and the transform's transpose. That gives the
  // conjugate of the convolution, and the output has the input's lengths.
  std::optional<Port> spectrum;
  // A convolution's results are summed over this loop, which its output lacks.
  std::optional<Dim> inputs;
  // A convolution also gives an energy for each entry of its loops, whose stride is the spectrum's second.
  bool has_energy = false;
  // With this it is the middle pass of a long Bluestein or Rader transform: each row is convolved with its
  // own row of this table.
  std::optional<TableSpec> filter;
  int64_t work_start = 0;  // the scalars of the work buffer before this are taken

  // The forms of job, by which the search chooses solvers.
  [[nodiscard]] bool is_copy() const { return axes.empty(); }
  [[nodiscard]] bool takes_turns() const {
    return any_of(loops, [](const Dim& loop) { return loop.turns > 1; });
  }
  [[nodiscard]] bool wants_energy() const { return has_energy && !takes_turns(); }
  [[nodiscard]] bool is_transform() const { return !is_copy() && !takes_turns() && !has_energy; }
  [[nodiscard]] bool sums_inputs() const { return is_transform() && inputs; }
  // Some axis still has a window, or a cosine or sine transform, that is to become a port's mapping.
  [[nodiscard]] bool needs_mappings() const;
  [[nodiscard]] bool is_plain_fft() const {
    return is_transform() && !inputs && all_of(axes, &Dim::is_plain);
  }

  [[nodiscard]] bool is_fused() const { return !loops.empty() && loops.back().slots != 0; }
  [[nodiscard]] bool swaps_digits() const { return any_of(loops, &Dim::swaps); }
  // How many loops, from the first, a tile may take several entries of.
  [[nodiscard]] size_t tileable_loops() const { return loops.size() - (is_fused() ? 1 : 0); }
  // Whether its arrays fit in the last-level cache, or fusion keeps them there.
  [[nodiscard]] bool is_cached(const Traits& traits) const {
    return is_fused() || bytes_moved() <= traits.fused_bytes;
  }

  // Of a complex number, in the precision of the arithmetic.
  [[nodiscard]] int value_bytes() const { return is_double ? 16 : 8; }
  [[nodiscard]] int64_t out_length(size_t axis) const {
    return real && axis == 0 ? axes[0].length / 2 + 1 : axes[axis].length;
  }
  [[nodiscard]] int64_t batch() const;
  [[nodiscard]] int64_t bytes_moved() const;
  // An interleaved array at the start of the free work memory.
  [[nodiscard]] Port work_port() const;
  // Gives a job that is not reversed the Scales that port_of() would. A cosine or sine transform has neither
  // direction. The output's factor stays.
  void set_scales(Direction direction);
};

Job job_of(const Problem& problem);

// The same work, described from the other end: `in` and `out` change places, and so does `reversed`.
Job reversed_job(Job job);

// Drops loops of length 1, sorts the rest by stride, and merges those that are contiguous.
Job normalised(Job job);

}  // namespace wavefft
