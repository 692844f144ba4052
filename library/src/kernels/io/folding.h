// Hermitian folding. The spectrum of n reals has X[n - k] = conj(X[k]), so only frequencies up to n / 2 are
// stored.
//
// When n is split as p times q, the frequencies fall into p classes by their residue modulo p, and class p -
// r is the mirror image of class r. So only the classes up to p / 2 are computed, each over its whole range.
// An entry above the middle is then stored conjugated, in the place of its mirror image. Classes 0 and p / 2
// are their own mirror images, and their upper halves are dropped.
#pragma once

#include "kernels/io/chirp.h"

namespace wavefft::kernels::parts {

// For an axis that is split between passes, where the residue is the frequency that the earlier pass found.
template <class Port>
WAVEFFT_INLINE bool is_own_mirror(const Port& port, const RunOf<Port>& run) {
  return run.start.frequency == 0 || 2 * run.start.frequency == port.period();
}

struct Folding : Part {
  static constexpr const char* name = "Folding";
  static constexpr Rules rules{true, Reuse::forbidden, false};

  struct Options {
    // p and n, if the whole axis is in the tile. Otherwise they are 0, and the port's arguments have them.
    int period = 0, length = 0;
    bool real_ends = true;  // a load ignores the imaginary parts at the zero and the Nyquist frequency

    [[nodiscard]] Values values() const { return {period, length, real_ends}; }
  };

  Options chosen;

  template <class Launch>
  void set_up(Options& options, Arguments& /*arguments*/, Launch& /*launch*/) const {
    options = chosen;
  }

  template <class Port>
  static WAVEFFT_INLINE void trace(const Port& port, const Options& options, RunOf<Port>& run) {
    run.own_mirror = options.period != 0 ? static_cast<u32>(run.start.position) % options.period == 0
                                         : is_own_mirror(port, run);
  }

  template <class Port>
  static WAVEFFT_INLINE void locate(const Port& port, const Options& options, const RunOf<Port>& run,
                                    EntryOf<Port>& entry) {
    if (port.array.options.template has<Chirp>()) return;  // its padding starts at the middle
    const auto n = length(port, options);
    const int j = entry.index;
    // If the run spans the axis, the side of the middle is known at compile time for all but one entry.
    if (run.spans && 2 * j + 2 <= run.count) return;
    if (!(run.spans && 2 * j > run.count) && entry.position <= n / 2) return;
    entry.place = mirror_image(port, options, run.start) + run.stride * -j;
    entry.mirrored = true;
    if (run.own_mirror) entry.exists = false;
  }

  // An inverse keeps only the real part of its result. So where an entry's mirror image is not loaded, the
  // entry stands in for it, with twice its weight.
  template <class Port, class Value>
  static WAVEFFT_INLINE void loaded(const Port& port, const Options& options, const RunOf<Port>& run,
                                    const EntryOf<Port>& entry, Value& z) {
    const bool may_be_an_end = !run.spans || entry.index == 0 || entry.index == run.count / 2;
    if (may_be_an_end && (entry.position == 0 || 2 * entry.position == length(port, options))) {
      if (options.real_ends) z.im = 0;
    } else {
      z = entry.mirrored ? conj(z) : z * decltype(z.re)(run.own_mirror ? 2 : 1);
    }
  }

  template <class Port, class Value>
  static WAVEFFT_INLINE void storing(const Port& /*port*/, const Options& /*options*/,
                                     const RunOf<Port>& /*run*/, const EntryOf<Port>& entry, Value& z) {
    if (entry.mirrored) z = conj(z);
  }

  template <class Port>
  static WAVEFFT_INLINE auto mirror_image(const Port& port, const Options& options,
                                          const PlaceOf<Port>& place) {
    const auto unit = options.length != 0 ? port.stride(0) : port.position_stride();
    return place + unit * (length(port, options) - 2 * place.position);
  }

  template <class Port>
  static WAVEFFT_INLINE auto length(const Port& port, const Options& options) {
    return static_cast<typename Port::Index>(options.length != 0 ? options.length
                                                                 : port.array.arguments.length);
  }
};

}  // namespace wavefft::kernels::parts
