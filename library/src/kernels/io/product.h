// The middle of a convolution, whose port is on its spectrum h. The result is conj(v h), so that the forward
// butterflies that follow act as an inverse, or for a correlation conj(v) h.
//
// For an energy, it also leaves each frequency's term in a second array, for kernels/sums.h to add up. An
// entry whose Place::second is negative has none, since it is only a repeat for a further output.
#pragma once

#include "kernels/io/part.h"

namespace wavefft::kernels::parts {

struct Product : Part {
  static constexpr const char* name = "Product";
  static constexpr Rules rules{false, Reuse::forbidden, true};

  struct Options {
    bool correlates = false;
    bool is_imaginary = false;  // the array is real, and stands for i times that
    bool has_terms = false;

    [[nodiscard]] Values values() const { return {correlates, is_imaginary, has_terms}; }
  };

  // Each execution sets these. The weights are real, with the spectrum's strides in elements.
  struct Arguments {
    const void* weights;
    void* terms;
  };

  Options chosen;
  i64 terms_start = 0;  // in scalars of the work buffer

  template <class Launch>
  void set_up(Options& options, Arguments& /*arguments*/, Launch& launch) const {
    options = chosen;
    if (chosen.has_terms) launch.binding.terms_start = terms_start * (launch.is_double ? 8 : 4);
  }

  // A mirrored entry is conjugated once more, as if it were stored and loaded again.
  template <class Index, class Value>
  static WAVEFFT_INLINE Value times(const Options& options, const EntryIn<Index>& entry, Value v, Value h) {
    if (options.is_imaginary) h = swapped(h);
    return (entry.mirrored ? v : conj(v)) * (options.correlates ? h : conj(h));
  }

  template <class Index>
  static WAVEFFT_INLINE bool has_term(const EntryIn<Index>& entry) {
    return entry.exists && !entry.is_image && entry.place.second >= 0;
  }

  template <class Port, class Real>
  static WAVEFFT_INLINE Real term(const Port& port, const EntryOf<Port>& entry, Complex<Real> v) {
    const i64 element = (entry.base + entry.place.offset) >> (port.array.is_real() ? 0 : 1);
    const void* const weights = port.template arguments<Product>().weights;
    const Real weight = has_term(entry) ? read_scalar<Real>(weights, port.array.options.format, element) : 0;
    return weight * multiply_add(v.re, v.re, v.im * v.im);
  }

  template <class Port, class Real>
  static WAVEFFT_INLINE void leave(const Port& port, const EntryOf<Port>& entry, Real term) {
    auto* const terms = in_device_memory(static_cast<Real*>(port.template arguments<Product>().terms));
    if (has_term(entry)) terms[entry.place.second] = term;
  }
};

}  // namespace wavefft::kernels::parts
