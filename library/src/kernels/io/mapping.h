// Where the entry at a position along an axis is stored. This one policy gives padding and cropping, and the
// reorderings and symmetric extensions that make a cosine or sine transform of an FFT.
#pragma once

#include "kernels/fft/program.h"

namespace wavefft::kernels {

// For the real or the imaginary part of an entry.
struct Stored {
  i64 index;
  bool exists, negated;
};

template <class Mapping>
WAVEFFT_INLINE Stored find_stored(const Mapping& mapping, i64 position, int part) {
  using Index = typename Mapping::Index;
  const auto short_of = [](i64 value) WAVEFFT_LAMBDA { return static_cast<Index>(value); };
  const Index length = short_of(mapping.length), gap_start = short_of(mapping.gap_start),
              gap = short_of(mapping.gap);
  const Index step = short_of(part == 0 ? mapping.real_step : mapping.imaginary_step);
  Index index =
      short_of(part == 0 ? mapping.real_first : mapping.imaginary_first) + step * short_of(position);
  const bool reflected = mapping.mirror != 0 && index >= length;
  if (reflected) index = short_of(mapping.mirror) - index;
  bool exists = step != 0;
  if (mapping.overruns) exists &= (index >= 0) & (index < length);
  if (gap != 0) {
    exists &= (index < gap_start) | (index >= gap_start + gap);
    if (mapping.compact && index >= gap_start) index -= gap;
  }
  return {index, exists, reflected && mapping.negates};
}

}  // namespace wavefft::kernels
