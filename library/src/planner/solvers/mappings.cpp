// Windows and cosine and sine transforms, as FFTs between index mappings. With w(M) = exp(-2 pi i / M), a
// transform of n reals x is, by its type:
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

#include "planner/solvers/mappings.h"

namespace wavefft {

namespace {

struct Indices {
  int64_t first = 0, step = 0;
};

parts::Mapping::Options& mapping_of(Port& port) { return port.with<parts::Mapping>().rule; }
parts::Scale& scale_of(Port& port) { return port.with<parts::Scale>(); }

void map_components(Port& port, Indices real, Indices imaginary) {
  parts::Mapping::Options& mapping = mapping_of(port);
  mapping.real_first = real.first;
  mapping.real_step = static_cast<short>(real.step);
  mapping.imaginary_first = imaginary.first;
  mapping.imaginary_step = static_cast<short>(imaginary.step);
  if (real.step == 0 || imaginary.step == 0) return;
  port.storage = Storage::planar;
  port.one_buffer = true;
  port.imaginary_offset = port.offset;
}

void map_there_and_back(Port& port, Indices there, int64_t mirror, bool negates) {
  map_components(port, there, {});
  mapping_of(port).mirror = mirror;
  mapping_of(port).negates = negates;
}

// Multiplies position p by w(8n)^(start + step p).
void add_phase_factors(Port& port, int64_t n, int64_t count, Indices exponents) {
  port.with<parts::Mapping>().phase_factors = {8 * n, count, exponents.step, exponents.first};
}

void map_type1(Job& job, bool sine) {
  const int64_t n = job.axes[0].length;
  job.axes[0].length = sine ? 2 * (n + 1) : 2 * (n - 1);
  job.real = true;
  map_there_and_back(job.in, {sine ? -1 : 0, 1}, sine ? 2 * n : 2 * n - 2, sine);
  sine ? map_components(job.out, {}, {-1, 1}) : map_components(job.out, {0, 1}, {});
  mapping_of(job.in).overruns = mapping_of(job.out).overruns = scale_of(job.out).conjugates = sine;
}

void map_type2(Job& job, bool sine) {
  const int64_t n = job.axes[0].length;
  job.real = true;
  map_there_and_back(job.in, {0, 2}, 2 * n - 1, sine);
  sine ? map_components(job.out, {n - 1, -1}, {-1, 1}) : map_components(job.out, {0, 1}, {n, -1});
  mapping_of(job.out).overruns = true;
  add_phase_factors(job.out, n, n / 2 + 1, {0, 2});
  scale_of(job.reversed ? job.in : job.out).conjugates = true;
  if (!job.reversed) scale_of(job.out).doubled = true;
}

void map_type4(Job& job, bool sine) {
  const int64_t n = job.axes[0].length;
  scale_of(job.out).doubled = true;
  if (n % 2 != 0) {
    map_there_and_back(job.in, {0, 2}, 2 * n - 1, !sine);
    map_components(job.out, sine ? Indices{n - 1, -1} : Indices{0, 1}, {});
    add_phase_factors(job.in, n, n, {0, 4});
    add_phase_factors(job.out, n, n, {1, 2});
    return;
  }
  const Indices even{0, 2}, odd{n - 1, -2};
  job.axes[0].length = n / 2;
  map_components(job.in, sine ? odd : even, sine ? even : odd);
  map_components(job.out, even, odd);
  add_phase_factors(job.in, n, n / 2, {1, 4});
  add_phase_factors(job.out, n, n / 2, {0, 4});
  scale_of(job.out).conjugates = !sine;
}

}  // namespace

parts::Mapping::Options rule_of(const Window& window, int64_t extent, bool is_halved, bool is_read) {
  using parts::Nyquist;
  parts::Mapping::Options rule;
  rule.length = extent;
  rule.gap_start = window.first;
  rule.gap = extent - window.kept(extent);
  rule.compact = window.compact && (window.last != 0 || (window.has_nyquist && !is_halved));
  if (window.has_nyquist)
    rule.nyquist = static_cast<int>(is_halved ? Nyquist::real : is_read ? Nyquist::split : Nyquist::joined);
  return rule;
}

Job with_mappings(Job job) {
  const AxisKind kind = job.axes[0].kind;
  if (kind == AxisKind::dct3 || kind == AxisKind::dst3) job = reversed_job(job);
  const Dim axis = job.axes[0];
  const int64_t out_extent = job.spectrum ? axis.length : job.out_length(0);
  job.axes[0] = {axis.length, axis.in, axis.out, 0, axis.spectrum};
  job.axes[0].in.position = job.axes[0].out.position = 1;
  const auto map_window = [&](Port& port, const Window& window, int64_t extent, Place stride) {
    if (is_fourier(kind) && !window.drops_some()) return;
    mapping_of(port) = rule_of(window, extent, job.real, /*is_read=*/job.reversed == (&port == &job.out));
    mapping_of(port).by_component = port.storage == Storage::real;
    port.position_stride = stride;
  };
  map_window(job.in, axis.in_window, axis.length, job.axes[0].in);
  map_window(job.out, axis.out_window, out_extent, job.axes[0].out);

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
