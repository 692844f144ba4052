// The list of parts, and the options and the arguments of a whole port.
#pragma once

#include "kernels/io/accumulate.h"
#include "kernels/io/callback.h"
#include "kernels/io/chirp.h"
#include "kernels/io/factor.h"
#include "kernels/io/folding.h"
#include "kernels/io/halo.h"
#include "kernels/io/index_tables.h"
#include "kernels/io/mapping.h"
#include "kernels/io/overflow.h"
#include "kernels/io/pairing.h"
#include "kernels/io/permutation.h"
#include "kernels/io/product.h"
#include "kernels/io/ring.h"
#include "kernels/io/scale.h"
#include "kernels/io/twiddles.h"
#include "kernels/io/unpaired.h"

namespace wavefft::kernels {

// From memory to registers: a loaded value meets the parts in this order, and a stored one in the opposite
// order.
template <template <class...> class List>
using AllParts =
    List<parts::Callback, parts::Halo, parts::Ring, parts::Overflow, parts::Accumulate, parts::Factor,
         parts::Product, parts::Unpaired, parts::Scale, parts::Mapping, parts::IndexTables, parts::Folding,
         parts::Chirp, parts::Permutation, parts::Pairing, parts::Twiddles>;

template <class A, class B>
constexpr bool is_same = false;
template <class A>
inline constexpr bool is_same<A, A> = true;

template <class First, class Rest, bool is_empty = __is_empty(First)>
struct Link {
  First first;
  Rest rest;
};
template <class First, class Rest>
struct Link<First, Rest, true> {
  Rest rest;
};

// A Field for each part, unless that is empty. It has members and no bases, which every compiler lays out
// alike.
template <template <class> class Field, class... Parts>
struct ForEach {};

template <template <class> class Field, class First, class... Rest>
struct ForEach<Field, First, Rest...> {
  Link<Field<First>, ForEach<Field, Rest...>> link;

  template <class P>
  [[nodiscard]] WAVEFFT_INLINE const Field<P>& of() const {
    if constexpr (is_same<P, First>) {
      return link.first;
    } else {
      return link.rest.template of<P>();
    }
  }

  template <class P>
  WAVEFFT_INLINE Field<P>& of() {
    return const_cast<Field<P>&>(static_cast<const ForEach&>(*this).template of<P>());
  }
};

template <class P>
struct OptionsOf {
  alignas(4) bool is_present = false;  // AMD's scalar unit loads only whole words
  typename P::Options options;
};
template <class P>
using ArgumentsOf = typename P::Arguments;

template <class... Parts>
struct PartList {
  using Options = ForEach<OptionsOf, Parts...>;
  using Arguments = ForEach<ArgumentsOf, Parts...>;
};

// How a complex value lies in memory.
enum class Layout {
  interleaved,
  planar,
  real,        // loads have no imaginary part, and stores drop it
  real_pairs,  // two real elements stand for one complex value
};

// What a specialised kernel has compiled in. fixed::Port is its twin, whose members are constants.
struct PortOptions {
  static constexpr bool is_fixed = false, has_quick_path = true;
  using Parts = AllParts<PartList>;
  using Index = i64;

  Layout layout = Layout::interleaved;
  Format format = Format::native;
  Caching caching = Caching::normal;
  bool by_scalar = false;  // a value's real and imaginary parts are never moved as one
  // Places within a tile fit 32 bits, with offsets from the tile's origin. That saves half of their
  // arithmetic.
  bool is_narrow = false;
  int position_step = 0;     // of the tile's first axis, if that is the whole of the long axis; otherwise 0
  int strides[tile_axes]{};  // 0 where the stride is an argument
  Parts::Options parts;

  template <class P>
  static constexpr bool may_have = true;
  template <class P>
  [[nodiscard]] WAVEFFT_INLINE bool has() const {
    return parts.of<P>().is_present;
  }
  template <class P>
  [[nodiscard]] WAVEFFT_INLINE const typename P::Options& of() const {
    return parts.of<P>().options;
  }
  [[nodiscard]] WAVEFFT_INLINE int stride(int axis) const { return strides[axis]; }
};

// What a kernel is told about a port at launch.
struct PortArguments {
  void* real;
  void* imaginary;  // where the imaginary part of the element at `real` is
  i64 offset;       // of the first element, in scalars
  Place strides[tile_axes];
  // The long axis: its length, how many frequencies the earlier passes have found along it, and the stride
  // from one of its stored entries to the next.
  i64 length, period;
  Place position_stride;
  bool wide;  // every element is aligned as a whole
  AllParts<PartList>::Arguments parts;
};

// Calls visit(part, its options) for each part that a port has.
template <bool backwards, class Options, class Visit>
WAVEFFT_INLINE void visit_parts(const Options& /*options*/, const Visit& /*visit*/, PartList<> /*none*/) {}

template <bool backwards, class Options, class Visit, class First, class... Rest>
WAVEFFT_INLINE void visit_parts(const Options& options, const Visit& visit,
                                PartList<First, Rest...> /*list*/) {
  if constexpr (backwards) visit_parts<backwards>(options, visit, PartList<Rest...>{});
  if (options.template has<First>()) visit(First{}, options.template of<First>());
  if constexpr (!backwards) visit_parts<backwards>(options, visit, PartList<Rest...>{});
}

template <class Options, class Visit>
WAVEFFT_INLINE void each_part(const Options& options, const Visit& visit) {
  visit_parts<false>(options, visit, typename Options::Parts{});
}

template <class Options, class Visit>
WAVEFFT_INLINE void each_part_backwards(const Options& options, const Visit& visit) {
  visit_parts<true>(options, visit, typename Options::Parts{});
}

}  // namespace wavefft::kernels
