// Multiplies each element, as it lies in memory, by one of a second array. Place::second is the offset there,
// in scalars.
//
// A load may also sum several such products, which are evenly spaced in both arrays. That is a row of a
// matrix of spectra.
#pragma once

#include "kernels/io/part.h"

namespace wavefft::kernels::parts {

struct Factor : Part {
  static constexpr const char* name = "Factor";
  static constexpr Rules rules{false, Reuse::dropped, true};

  struct Options {
    i64 gap = 0;  // from a real element's factor to the next one's, if a value is two such elements
    i64 term_stride = 0, term_factor_stride = 0;
    int terms = 1;
    int domain = 0, format = 0;  // a Domain and a Format
    bool conjugates = false;     // the factor

    [[nodiscard]] Values values() const {
      return {gap, term_stride, term_factor_stride, terms, domain, format, conjugates};
    }
    [[nodiscard]] WAVEFFT_INLINE bool is(Domain kind) const { return domain == static_cast<int>(kind); }
  };

  // Each execution sets this.
  struct Arguments {
    const void* factors;
  };

  Options chosen;  // but for the format
  i64 offset = 0;  // of the first element's factor

  template <class Launch>
  void set_up(Options& options, Arguments& /*arguments*/, Launch& launch) const {
    options = chosen;
    options.format = static_cast<int>(launch.bind_factor(offset));
  }

  template <class Port, class Value>
  static WAVEFFT_INLINE Value times(const Port& port, const Options& options, const EntryOf<Port>& entry,
                                    Value z) {
    using Real = decltype(z.re);
    const auto read = [&](bool exists, i64 gap) WAVEFFT_LAMBDA {
      return entry.exists && exists
                 ? read_scalar<Real>(port.template arguments<Factor>().factors,
                                     static_cast<Format>(options.format), entry.place.second + gap)
                 : Real{0};
    };
    const Real first = read(entry.has_re, 0);
    if (port.array.options.by_scalar) return scaled(z, {first, read(entry.has_im, entry.gap.second)});
    if (options.is(Domain::real)) {
      const Real next = options.gap != 0 ? read(true, options.gap) : first;
      return port.array.is_real() ? Value{z.re * first, z.im} : scaled(z, {first, next});
    }
    const Real im = options.is(Domain::complex) ? read(true, 1) : first, turn = options.conjugates ? -im : im;
    return options.is(Domain::complex) ? z * Value{first, turn} : scaled(swapped(z), {-turn, turn});
  }
};

}  // namespace wavefft::kernels::parts
