// The building blocks of a specialised kernel's type. Kernel code is written once, against options that may
// be a struct that is read at run time, or one of these types, whose members are constants. Given these, the
// compiler makes every choice and unrolls every loop.
#pragma once

#include "kernels/io/parts.h"

namespace wavefft::kernels::fixed {

// A loop's count must be a constant in the function that has the loop. If it became one only by inlining,
// Clang would first unroll the loop in part, and leave its arrays in scratch memory.
template <int n>
struct Count {
  WAVEFFT_INLINE constexpr operator int() const { return n; }
};

template <int... numbers>
struct Numbers {
  static WAVEFFT_INLINE int at(int wanted) {
    int index = 0, found = 0;
    ((found = index++ == wanted ? numbers : found), ...);
    return found;
  }
};

// A part of a port, with the values of its options.
template <class P, i64... values>
struct With {
  using Part = P;
  static WAVEFFT_INLINE constexpr typename P::Options constants_of(const P* /*tag*/) { return {values...}; }
  // AMD's compiler would leave a temporary in scratch memory.
  static WAVEFFT_INLINE const typename P::Options& options_of(const P* /*tag*/) {
    static constexpr typename P::Options options{values...};
    return options;
  }
};

template <bool is_narrow>
struct IndexOf {
  using Type = i64;
};
template <>
struct IndexOf<true> {
  using Type = int;
};

// The twin of PortOptions. `Strides` is a Numbers.
template <int layout_, int format_, int caching_, bool by_scalar_, bool is_narrow_, int position_step_,
          class Strides, class... Withs>
struct Port : Withs... {
  static constexpr bool is_fixed = true, has_quick_path = true;
  using Parts = PartList<typename Withs::Part...>;
  using Index = typename IndexOf<is_narrow_>::Type;
  using Withs::constants_of...;
  using Withs::options_of...;

  static constexpr auto layout = static_cast<Layout>(layout_);
  static constexpr auto format = static_cast<Format>(format_);
  static constexpr auto caching = static_cast<Caching>(caching_);
  static constexpr bool by_scalar = by_scalar_;
  static constexpr int position_step = position_step_;

  template <class P>
  static constexpr bool may_have = (is_same<P, typename Withs::Part> || ...);
  template <class P>
  static WAVEFFT_INLINE constexpr bool has() {
    return may_have<P>;
  }
  template <class P>
  static WAVEFFT_INLINE const typename P::Options& of() {
    return Port::options_of(static_cast<const P*>(nullptr));
  }
  // The same, for constant expressions.
  template <class P>
  static WAVEFFT_INLINE constexpr typename P::Options constants() {
    return Port::constants_of(static_cast<const P*>(nullptr));
  }
  static WAVEFFT_INLINE int stride(int axis) { return Strides::at(axis); }
};

}  // namespace wavefft::kernels::fixed
