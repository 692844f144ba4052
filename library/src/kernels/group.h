// How a tile's work is shared among the threads of a work-group, and which tile a work-group has.
#pragma once

#include "kernels/arguments.h"
#include "kernels/platform/ordering.h"

namespace wavefft::kernels {

// Splits the index `start + round * stride`, where start < stride, into digits, the fastest first. While the
// stride and their extents divide each other, a digit is a part of `start` plus a part of `round`. So an
// unrolled loop divides once, and its rounds become constants in addresses.
struct Digits {
  u32 start, stride, round;

  WAVEFFT_INLINE i64 take(u32 extent) {
    if (stride % extent != 0 && extent % stride == 0) {
      const u32 rounds = extent / stride;
      const i64 digit = start + i64{round % rounds} * stride;
      *this = {0, 1, round / rounds};
      return digit;
    }
    if (stride % extent != 0) *this = {start + round * stride, 0, 0};
    const u32 digit = start % extent;
    start /= extent;
    stride /= extent;
    return digit;
  }

  [[nodiscard]] WAVEFFT_INLINE i64 rest() const { return start + i64{round} * stride; }
};

// A work-group on the host.
struct SingleThread {
  static constexpr int size = 1;
  static constexpr u32 thread = 0;
  u32 index;
  void* shared;
  u32 rewound = 0;  // how many slices to step back, to find the slot of a ring; see io/ring.h

  [[nodiscard]] static WAVEFFT_INLINE bool leads() { return true; }
  [[nodiscard]] static WAVEFFT_INLINE Digits item(u32 round) { return {round, 0, 0}; }
  [[nodiscard]] WAVEFFT_INLINE SingleThread afresh() const { return *this; }
  WAVEFFT_INLINE void barrier() const {}
  WAVEFFT_INLINE void full_barrier() const {}
};

#if defined(WAVEFFT_GPU_CODE) || defined(WAVEFFT_SIMULATOR)
template <int threads>
struct WorkGroup {
  static constexpr int size = threads;
  u32 index = blockIdx.x;
  void* shared = dynamic_shared_memory();
  u32 rewound = 0;
  u32 thread = known_below(threadIdx.x, threads);

  [[nodiscard]] WAVEFFT_INLINE bool leads() const { return thread == 0; }
  // This thread's item in a round, when item i goes to thread i modulo their number.
  [[nodiscard]] WAVEFFT_INLINE Digits item(u32 round) const { return {thread, threads, round}; }
  // The same group, with the thread's index hidden from the optimiser. That stops it from keeping values that
  // it derived from the index in registers.
  [[nodiscard]] WAVEFFT_INLINE WorkGroup afresh() const {
    return {index, shared, rewound, known_below(forget(thread), threads)};
  }
  WAVEFFT_INLINE void barrier() const { shared_memory_barrier(); }
  WAVEFFT_INLINE void full_barrier() const { __syncthreads(); }  // for device memory too
};

// That of a general kernel, whose size is not known until it runs.
struct AnyWorkGroup {
  int size;
  u32 index = blockIdx.x;
  void* shared = dynamic_shared_memory();
  u32 rewound = 0;
  u32 thread = threadIdx.x;

  [[nodiscard]] WAVEFFT_INLINE bool leads() const { return thread == 0; }
  [[nodiscard]] WAVEFFT_INLINE Digits item(u32 round) const { return {thread + round * size, 0, 0}; }
  static WAVEFFT_INLINE void barrier() { shared_memory_barrier(); }
  static WAVEFFT_INLINE void full_barrier() { __syncthreads(); }
};
#endif

// Where a work-group's tile starts in each array, and how much of it exists.
struct TileOrigin {
  Place in, out;
  SpectrumPlace spectrum;
  u32 indices[max_tiled_loops];  // of the tile, along each tiled loop
  u32 limits[max_tiled_loops];   // coordinates in the tile from here on are outside the array

  template <class Count>
  [[nodiscard]] WAVEFFT_INLINE bool is_full(Count tiled_loops) const {
    bool inside = true;
    WAVEFFT_UNROLL
    for (int i = 0; i < tiled_loops; ++i) inside &= limits[i] == no_limit;
    return inside;
  }
};

// The same work-group, with its tile's number as its index.
template <class Group>
WAVEFFT_INLINE Group at_its_tile(Group group, const TileOrder& order) {
  group.index = order.tile_of(group.index);
  return group;
}

// Of tile 0.
template <class Arguments, class Group>
WAVEFFT_INLINE TileOrigin first_tile(const Arguments& arguments, const Group& group) {
  const auto start = [&](const PortArguments& port) WAVEFFT_LAMBDA {
    return Place{port.offset - group.rewound * port.parts.of<parts::Ring>().slot_stride, 0, 0,
                 port.parts.of<parts::Overflow>().first};
  };
  return {start(arguments.in), start(arguments.out), {}, {}, {no_limit, no_limit, no_limit}};
}

// Takes the index along loop number i off a tile's number, and moves the origin by it.
WAVEFFT_INLINE void follow_loop(TileOrigin& origin, u32& rest, const GridLoop& loop, int i,
                                bool is_last = false) {
  const u32 outer = is_last ? 0 : loop.count.quotient(rest);
  const u32 index = rest - outer * loop.count.value;
  rest = outer;
  origin.in = origin.in + loop.in * index;
  origin.out = origin.out + loop.out * index;
  origin.spectrum.offset += loop.spectrum.offset * index;
  origin.spectrum.second += loop.spectrum.second * index;
  if (i >= max_tiled_loops) return;
  origin.indices[i] = index;
  if (index == loop.count.value - 1) origin.limits[i] = loop.last_extent;
}

// Splits the group's index into those of the grid's loops.
template <class Arguments, class Count, class Group>
WAVEFFT_INLINE TileOrigin find_tile(const Arguments& arguments, Count loops, const Group& group) {
  TileOrigin origin = first_tile(arguments, group);
  u32 rest = group.index;
  WAVEFFT_EACH(i, loops) follow_loop(origin, rest, arguments.grid[i], i, i == loops - 1);
  return origin;
}

}  // namespace wavefft::kernels
