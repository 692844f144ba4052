// With w(M) = exp(-2 pi i / M), a transform of n reals x is:
//
// I    The real FFT of x's even or odd extension.
// II   The real FFT of x's even entries followed by its odd ones backwards. Frequency k, times w(4n)^k, has
//      result k as its real part and result n - k as its imaginary part (Makhoul, 1980).
// III  The same job, reversed.
// IV   A complex FFT between two sets of factors: of n / 2 pairs (x[2p], x[n - 1 - 2p]), or for an odd n, of
//      x in the order of type II.
//
// A sine transform of type II to IV is the cosine one with one side backwards and alternate signs on the
// other.

#include "planner/solvers/mapped_axis.h"

namespace wavefft {

namespace {

struct Indices {
  int64_t first = 0, step = 0;
};

void map_parts(Port& port, Indices real, Indices imaginary) {
  kernels::Mapping& mapping = port.mapping;
  mapping.real_first = real.first;
  mapping.real_step = real.step;
  mapping.imaginary_first = imaginary.first;
  mapping.imaginary_step = imaginary.step;
  if (real.step == 0 || imaginary.step == 0) return;
  port.storage = Storage::planar;
  port.one_buffer = true;
  port.imaginary_offset = port.offset;
}

void map_there_and_back(Port& port, Indices there, int64_t mirror, bool negates) {
  map_parts(port, there, {});
  port.mapping.mirror = mirror;
  port.mapping.negates = negates;
}

void map_window(Port& port, const Window& window, int64_t extent, int64_t stride) {
  port.mapping.length = extent;
  port.mapping.by_part = port.storage == Storage::real;
  port.mapping.gap_start = window.first;
  port.mapping.gap = extent - window.kept(extent);
  port.mapping.compact = window.compact && window.last != 0;
  port.mapped_stride = stride;
  port.scratch = false;
}

// Multiplies position p by w(8n)^(start + step p).
void add_phase_factors(Port& port, const Job& job, int64_t n, int64_t count, Indices exponents) {
  port.phase_factors =
      TableSpec{TableSpec::Kind::roots, job.is_double, 8 * n, count, 1, exponents.step, exponents.first};
}

void map_type1(Job& job, bool sine) {
  const int64_t n = job.axes[0].length;
  job.axes[0].length = sine ? 2 * (n + 1) : 2 * (n - 1);
  job.real = true;
  map_there_and_back(job.in, {sine ? -1 : 0, 1}, sine ? 2 * n : 2 * n - 2, sine);
  sine ? map_parts(job.out, {}, {-1, 1}) : map_parts(job.out, {0, 1}, {});
  job.in.mapping.overruns = job.out.mapping.overruns = job.out.conjugate = sine;
}

void map_type2(Job& job, bool sine) {
  const int64_t n = job.axes[0].length;
  job.real = true;
  map_there_and_back(job.in, {0, 2}, 2 * n - 1, sine);
  sine ? map_parts(job.out, {n - 1, -1}, {-1, 1}) : map_parts(job.out, {0, 1}, {n, -1});
  job.out.mapping.overruns = true;
  add_phase_factors(job.out, job, n, n / 2 + 1, {0, 2});
  (job.reversed ? job.in : job.out).conjugate = true;
  if (!job.reversed) job.out.scale *= 2;
}

void map_type4(Job& job, bool sine) {
  const int64_t n = job.axes[0].length;
  job.out.scale *= 2;
  if (n % 2 != 0) {
    map_there_and_back(job.in, {0, 2}, 2 * n - 1, !sine);
    map_parts(job.out, sine ? Indices{n - 1, -1} : Indices{0, 1}, {});
    add_phase_factors(job.in, job, n, n, {0, 4});
    add_phase_factors(job.out, job, n, n, {1, 2});
    return;
  }
  const Indices even{0, 2}, odd{n - 1, -2};
  job.axes[0].length = n / 2;
  map_parts(job.in, sine ? odd : even, sine ? even : odd);
  map_parts(job.out, even, odd);
  add_phase_factors(job.in, job, n, n / 2, {1, 4});
  add_phase_factors(job.out, job, n, n / 2, {0, 4});
  job.out.conjugate = !sine;
}

}  // namespace

Job with_mappings(Job job) {
  const AxisKind kind = job.axes[0].kind;
  if (kind == AxisKind::dct3 || kind == AxisKind::dst3) job = reversed_job(job);
  const Dim axis = job.axes[0];
  const int64_t out_extent = job.spectrum ? axis.length : job.out_length(0);
  if (!is_fourier(kind) || axis.in_window.drops_some())
    map_window(job.in, axis.in_window, axis.length, axis.in.offset);
  if (!is_fourier(kind) || axis.out_window.drops_some())
    map_window(job.out, axis.out_window, out_extent, axis.out.offset);
  job.axes[0] = {axis.length, {axis.in.offset, 1}, {axis.out.offset, 1}, 0, axis.spectrum};

  const bool sine = kind >= AxisKind::dst1;
  if (kind == AxisKind::dct1 || kind == AxisKind::dst1) {
    map_type1(job, sine);
  } else if (kind == AxisKind::dct4 || kind == AxisKind::dst4) {
    map_type4(job, sine);
  } else if (!is_fourier(kind)) {
    map_type2(job, sine);
  }
  job.in.length = job.out.length = job.axes[0].length;
  return job;
}

}  // namespace wavefft
