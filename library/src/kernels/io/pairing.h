// Two real transforms for the price of one complex one. The first pass over a long real axis has transformed
// its columns in pairs, as z = x + i y. This port loads Z[k] and its mirror image Z[-k] as a line of two
// entries, and separates them: X[k] = (Z[k] + conj(Z[-k])) / 2, and Y[k] = (Z[k] - conj(Z[-k])) / 2i.
#pragma once

#include "kernels/io/folding.h"

namespace wavefft::kernels::parts {

struct Pairing : Part {
  static constexpr const char* name = "Pairing";
  static constexpr Rules rules{true, Reuse::forbidden, false};

  template <class Port>
  static WAVEFFT_INLINE void trace(const Port& port, const Options& /*options*/, RunOf<Port>& run) {
    run.own_mirror = is_own_mirror(port, run);
  }

  template <class Port>
  static WAVEFFT_INLINE void locate(const Port& port, const Options& /*options*/, const RunOf<Port>& run,
                                    EntryOf<Port>& entry) {
    if (entry.index != 1) return;
    entry.place = run.start + port.position_stride() * (port.period() - 2 * run.start.frequency);
    entry.exists = !run.own_mirror;
  }

  // These two act on the whole line: after the other parts' hooks in a load, and before them in a store.
  template <class Index, class Real>
  static WAVEFFT_INLINE void separate(const RunIn<Index>& run, Complex<Real>* v) {
    const Complex<Real> a = v[0];
    const Pending<Real> b = conjugated(run.own_mirror ? a : v[1]);
    v[0] = (a + b) * Real(0.5);
    v[1] = settled(times_minus_i(a - b, Real(0.5)));
  }

  // Its transpose, with each line standing for its mirror image too.
  template <class Index, class Real>
  static WAVEFFT_INLINE void combine(const RunIn<Index>& run, Complex<Real>* v) {
    if (run.own_mirror) v[0].im = v[1].im = 0;
    const Complex<Real> a = v[0];
    const Pending<Real> b = times_minus_i(v[1]);
    v[0] = a + b;
    v[1] = conj(a - b);
  }
};

}  // namespace wavefft::kernels::parts
