// Where the entry at a position along an axis is stored. This one policy gives padding and cropping, and the
// reorderings and symmetric extensions that make a cosine or sine transform of an FFT.
#pragma once

#include "kernels/program.h"

namespace wavefft::kernels {

// For the real or the imaginary part of an entry.
struct Stored {
  i64 index;
  bool exists, negated;
};

template <class Mapping>
WAVEFFT_INLINE Stored find_stored(const Mapping& mapping, i64 position, int part) {
  i64 index = part == 0 ? mapping.real_first + mapping.real_step * position
                        : mapping.imaginary_first + mapping.imaginary_step * position;
  const bool reflected = mapping.mirror != 0 && index >= mapping.length;
  if (reflected) index = mapping.mirror - index;
  bool exists = (part == 0 ? mapping.real_step : mapping.imaginary_step) != 0;
  if (mapping.overruns) exists &= static_cast<u64>(index) < static_cast<u64>(mapping.length);
  if (mapping.gap != 0) {
    exists &= static_cast<u64>(index - mapping.gap_start) >= static_cast<u64>(mapping.gap);
    if (mapping.compact && index >= mapping.gap_start) index -= mapping.gap;
  }
  return {index, exists, reflected && mapping.negates};
}

}  // namespace wavefft::kernels
