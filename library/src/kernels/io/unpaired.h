// An odd number of real columns, taken in pairs, leaves one column in two pairs. It is the imaginary part of
// the first pair, which this leaves out, so that an inverse stores each sample once. A place's frequency
// counts the pairs.
#pragma once

#include "kernels/io/part.h"

namespace wavefft::kernels::parts {

struct Unpaired : Part {
  static constexpr const char* name = "Unpaired";
  static constexpr Rules rules{false, Reuse::forbidden, false};

  template <class Index>
  static WAVEFFT_INLINE bool is_alone(const PlaceIn<Index>& place) {
    return place.frequency == 0;
  }

  template <class Port, class Value>
  static WAVEFFT_INLINE void loaded(const Port& /*port*/, const Options& /*options*/, const RunOf<Port>& run,
                                    const EntryOf<Port>& /*entry*/, Value& z) {
    if (is_alone(run.start)) z.im = 0;
  }

  // The port calls this in the place of its array's.
  template <class Array, class Index, class Value>
  static WAVEFFT_INLINE void store(const Array& array, const PlaceIn<Index>& place, Value z) {
    array.store_scalar(place.offset, z.re);
    if (!is_alone(place)) array.store_scalar(place.offset, z.im, 1);
  }
};

}  // namespace wavefft::kernels::parts
