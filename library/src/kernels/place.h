// Coordinates within a tile, and the places in an array that they lead to.
#pragma once

#include "kernels/platform/compiler.h"

namespace wavefft::kernels {

// A tile's axes are the transformed ones, and then its batch tiles: loops of which it takes several entries.
constexpr int max_transformed_axes = 3;
constexpr int max_batch_tiles = 2;
constexpr int tile_axes = max_transformed_axes + max_batch_tiles;

// Where an element is, or how far one step along an axis or a loop moves it. When the four-step algorithm
// splits a long axis, its other factors become loops of the pass, and the middle two fields keep track of
// them.
template <class Index>
struct PlaceIn {
  Index offset = 0;     // in scalars of the array
  Index position = 0;   // along the long axis
  Index frequency = 0;  // that earlier passes have found along the long axis; only loops change it
  Index second = 0;     // in a port's second array: an overflow column, a factor or an energy's terms
};

using Place = PlaceIn<i64>;

template <class Index>
WAVEFFT_INLINE PlaceIn<Index> converted(Place a) {
  return {static_cast<Index>(a.offset), static_cast<Index>(a.position), static_cast<Index>(a.frequency),
          static_cast<Index>(a.second)};
}

template <class Index>
WAVEFFT_INLINE PlaceIn<Index> operator+(PlaceIn<Index> a, PlaceIn<Index> b) {
  return {a.offset + b.offset, a.position + b.position, a.frequency + b.frequency, a.second + b.second};
}

template <class Index>
WAVEFFT_INLINE PlaceIn<Index> operator*(PlaceIn<Index> a, i64 factor) {
  const auto n = static_cast<Index>(factor);
  return {a.offset * n, a.position * n, a.frequency * n, a.second * n};
}

// The values that one thread takes through one butterfly.
struct Line {
  i64 along[tile_axes];  // the coordinates of its first entry
  int axis, weight;      // each further entry adds `weight` to the coordinate along `axis`
  int cell;              // of its first entry, in shared memory
  int table_index;       // of its first twiddle, chirp or filter value
  i64 index;             // among the lines of its step
  int packed_stride;     // if not 0, its offset in the array is simply this multiple of its index
  bool live;             // the thread has such a line in this round
  bool inside;           // its batch tiles are not beyond the end of the array
  bool clipped;          // its last entry does not exist
  bool spans;            // its entries are evenly spread over the whole of the tile's first axis
};

}  // namespace wavefft::kernels
