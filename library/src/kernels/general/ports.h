// Ports whose options are read at run time. Testing for every part at every entry is slow, so each of these
// views knows only some, and the planner picks the narrowest that covers a port.
#pragma once

#include "kernels/io/port.h"

namespace wavefft::kernels::general {

enum class Width {
  quick,   // it has both of an array's paths
  lean,    // it has only the one that checks bounds
  widest,  // and it knows every format, extreme scales and pairs of indices
};

template <Width width, class... Known>
struct PortView {
  static constexpr bool is_fixed = false, has_quick_path = width == Width::quick;
  static constexpr bool is_widest = width == Width::widest;
  static constexpr Caching caching = Caching::normal;
  using Parts = PartList<Known...>;
  using Index = i64;

  // A GPU's general kernels have no stack for a call, and none is given a halo.
  template <class P>
  static constexpr bool may_have = (is_same<P, Known> || ...) &&
                                   !(on_gpu && is_same<P, parts::Callback>)&&!is_same<P, parts::Halo>;

  const PortOptions& all;
  Layout layout = all.layout;
  Format format = is_widest ? all.format : Format::native;
  bool by_scalar = is_widest && all.by_scalar;
  int position_step = may_have<parts::Folding> ? all.position_step : 0;
  parts::Scale::Options scale{is_widest && all.of<parts::Scale>().extreme};

  template <class P>
  [[nodiscard]] WAVEFFT_INLINE bool has() const {
    return may_have<P> && all.has<P>();
  }
  template <class P>
  [[nodiscard]] WAVEFFT_INLINE const typename P::Options& of() const {
    if constexpr (is_same<P, parts::Scale>) {
      return scale;
    } else {
      return all.of<P>();
    }
  }
  static WAVEFFT_INLINE int stride(int /*axis*/) { return 0; }
};

template <class... Parts>
using Widest = PortView<Width::widest, Parts...>;

using PlainPort = PortView<Width::quick, parts::Ring, parts::Scale>;
using OverflowingPort = PortView<Width::lean, parts::Ring, parts::Overflow, parts::Scale>;
using PairingPort = PortView<Width::lean, parts::Ring, parts::Overflow, parts::Pairing, parts::Twiddles>;
// What a butterfly's line can go through.
using DirectPort = PortView<Width::lean, parts::Ring, parts::Overflow, parts::Unpaired, parts::Scale,
                            parts::Folding, parts::Chirp, parts::Twiddles>;
using AnyPort = AllParts<Widest>;

}  // namespace wavefft::kernels::general
