// A user's function that takes the place of each load or store. It comes as a pointer at execution, or as
// source text that is compiled after these headers.
#pragma once

#include "kernels/io/part.h"

// Converts to whichever pointer the user's function takes. It is in the global namespace so that a call with
// it finds that function, though it is declared later.
template <class Dependent>
struct wavefft_any_pointer {
  void* address;

  template <class T>
  WAVEFFT_INLINE operator T*() const {
    return static_cast<T*>(address);
  }
};

namespace wavefft::kernels::parts {

struct Callback : Part {
  static constexpr const char* name = "Callback";
  static constexpr Rules rules{false, Reuse::forbidden, false};

  bool from_source = false;

  struct Options {
    bool from_source = false;

    [[nodiscard]] Values values() const { return {from_source}; }
  };

  // Each execution sets these.
  struct Arguments {
    void* function;
    void* data;
  };

  template <class Launch>
  void set_up(Options& options, Arguments& /*arguments*/, Launch& launch) const {
    options.from_source = launch.binding.from_source = from_source;
  }

  // The array calls the rest. An Element is a scalar or a pair of them, and `index` counts Elements.
  template <class Element>
  static WAVEFFT_INLINE Element load_by_pointer(const Arguments& call, void* buffer, i64 index) {
    const auto function = reinterpret_cast<Element (*)(Element*, Size, void*, void*)>(call.function);
    reserve_callee_registers();
    return function(static_cast<Element*>(buffer), index, call.data, nullptr);
  }

  template <class Element>
  static WAVEFFT_INLINE void store_by_pointer(const Arguments& call, void* buffer, i64 index, Element value) {
    const auto function = reinterpret_cast<void (*)(Element*, Size, Element, void*, void*)>(call.function);
    reserve_callee_registers();
    function(static_cast<Element*>(buffer), index, value, call.data, nullptr);
  }

  template <class Real, bool complex>
  static WAVEFFT_INLINE Complex<Real> load_by_source(const Arguments& call, void* buffer, i64 index) {
    using Pointer = wavefft_any_pointer<Real>;
    const auto value = wavefft_load(Pointer{buffer}, index, Pointer{call.data});
    if constexpr (complex) {
      return {static_cast<Real>(value.x), static_cast<Real>(value.y)};
    } else {
      return {static_cast<Real>(value), 0};
    }
  }

  template <bool complex, class Real>
  static WAVEFFT_INLINE void store_by_source(const Arguments& call, void* buffer, i64 index,
                                             Complex<Real> z) {
    using Pointer = wavefft_any_pointer<Real>;
    if constexpr (complex) {
      wavefft_store(Pointer{buffer}, index, {z.re, z.im}, Pointer{call.data});
    } else {
      wavefft_store(Pointer{buffer}, index, z.re, Pointer{call.data});
    }
  }

  using Size = decltype(sizeof(0));
};

}  // namespace wavefft::kernels::parts
