// A problem as solvers see it: bound to buffers, with whatever is fused into its loads and stores.
//
// Jobs are forward transforms. An inverse conjugates on the way in and out, and a real inverse is the real
// forward job `reversed`: the same passes, each transposed, in the opposite order.
#pragma once

#include <optional>
#include <vector>

#include "kernels/fft/program.h"
#include "plan/schedule.h"
#include "problem/problem.h"

namespace wavefft {

using kernels::Place;

struct Dim {
  int64_t length = 1;
  Place in, out;
  // Not 0 for the loop over the pieces of fused passes. It stays the outermost, and work arrays made within
  // it are rings of this many slots.
  int64_t slots = 0;
  Place spectrum = {};
  AxisKind kind = AxisKind::complex;
  Window in_window = {}, out_window = {};

  [[nodiscard]] bool is_plain() const {
    return is_fourier(kind) && !in_window.drops_some() && !out_window.drops_some();
  }
};

// One side of a job. Offsets and strides count scalars.
struct Port {
  Buffer buffer = Buffer::work;
  Storage storage = Storage::interleaved;
  Precision precision = Precision::f32;
  int64_t offset = 0;
  int64_t imaginary_offset = 0;  // of the second plane, if there is one
  bool one_buffer = false;       // both planes are in one real array
  int plane = 0;                 // 1 for the imaginary plane of a planar array, as a real array
  bool callback = false;
  bool from_source = false;
  bool scratch = false;  // may hold what lies between two passes

  bool scaled = false;
  long double scale = 1;  // a cosine or sine transform doubles it, which must not overflow
  bool conjugate = false;

  // These act on the position along one axis, of this length, which may span several passes.
  int64_t length = 0;
  int64_t period = 0;
  Place position_stride;
  bool twiddled = false;
  bool folded = false;
  bool paired = false;
  int64_t chirp_window = 0;
  kernels::Mapping mapping;  // but for its stride and its table, which are the next two
  int64_t mapped_stride = 0;
  std::optional<TableSpec> phase_factors;

  // If not negative, the elements whose Place::aside is not negative lie here in the work buffer.
  int64_t overflow_start = -1;
  int64_t first_overflow = 0;
  bool ring = false;
  bool streamed = false;

  [[nodiscard]] int element_scalars() const { return storage == Storage::interleaved ? 2 : 1; }
  [[nodiscard]] int scalar_bytes() const { return wavefft::scalar_bytes(precision); }
  [[nodiscard]] int element_bytes() const { return scalar_bytes() * (storage == Storage::real ? 1 : 2); }
  [[nodiscard]] bool is_mapped() const { return mapping.length != 0; }
  // Whether an entry may be stored elsewhere than at its position.
  [[nodiscard]] bool moves_entries() const {
    return mapping.compact || mapping.mirror != 0 || phase_factors.has_value();
  }
  // The real parts, or the imaginary ones, as a real array.
  [[nodiscard]] Port part(int index) const;
  void advance(int64_t scalars);
  // Makes each value two entries of a real axis. `gap` leads from the first of them to the second.
  void map_pairs(Place gap);
};

struct Job {
  bool is_double = false;
  bool real = false;  // the first axis is halved
  bool reversed = false;
  bool aliased = false;  // the two sides are the same memory
  std::vector<Dim> axes, loops;
  Port in, out;
  // Makes it a transform, a product with this, and the transform's transpose. That gives the conjugate of the
  // convolution, and the output has the input's lengths.
  std::optional<Port> spectrum;
  std::optional<TableSpec> filter;  // the like, for each row of Bluestein's matrix
  int64_t work_start = 0;           // the scalars of the work buffer before this are taken

  [[nodiscard]] int value_bytes() const { return is_double ? 16 : 8; }
  [[nodiscard]] int64_t out_length(size_t axis) const {
    return real && axis == 0 ? axes[0].length / 2 + 1 : axes[axis].length;
  }
  [[nodiscard]] bool is_fused() const { return !loops.empty() && loops.back().slots != 0; }
  // The forms of job, by which the search chooses solvers.
  [[nodiscard]] bool is_copy() const { return axes.empty(); }
  [[nodiscard]] bool is_transform() const { return !is_copy(); }
  // Some axis still has a window, or a cosine or sine transform, that is to become a port's mapping.
  [[nodiscard]] bool needs_mappings() const;
  [[nodiscard]] bool is_plain_fft() const { return is_transform() && !needs_mappings(); }

  [[nodiscard]] int64_t batch() const;
  [[nodiscard]] int64_t bytes_moved() const;
  // A packed, interleaved array at the start of the free work memory.
  [[nodiscard]] Port work_port() const;
};

Job job_of(const Problem& problem);

// The same work, seen from the other end.
Job reversed_job(Job job);

// Drops loops of length 1, sorts the rest by stride, and merges those that are contiguous.
Job normalised(Job job);

}  // namespace wavefft
