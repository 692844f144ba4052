// A general kernel's transpose. Each thread takes evenly spaced elements, so it finds its place only once.
#pragma once

#include "kernels/general/context.h"
#include "kernels/transpose/pass.h"

namespace wavefft::kernels::general {

// A thread's elements along the first loop of a sweep.
struct Strand {
  i64 offset, stride;
  int cell, cell_stride, count;
};

template <class Visit>
WAVEFFT_INLINE void each_strand(const Sweep& sweep, const PortArguments& port, const TileOrigin& origin,
                                Place start, u32 thread, const Visit& visit) {
  u32 first[3], step[3], end[3];
  i64 strides[3];
  WAVEFFT_EACH(i, 3) {
    const Sweep::Loop& loop = sweep.loops[i];
    const u32 rest = loop.faster_threads.quotient(thread);
    const u32 limits[] = {origin.limits[0], origin.limits[1], origin.limits[2]};
    const u32 limit = loop.axis == 0 ? limits[0] : loop.axis == 1 ? limits[1] : limits[2];
    step[i] = loop.threads.value;
    first[i] = rest - loop.threads.quotient(rest) * step[i];
    end[i] = limit < loop.extent ? limit : loop.extent;
    strides[i] = port.strides[loop.axis].offset;
  }
  const auto& [inner, middle, outer] = sweep.loops;
  const auto count = static_cast<int>(inner.threads.quotient(end[0] + step[0] - 1 - first[0]));
  WAVEFFT_NO_UNROLL
  for (u32 z = first[2]; z < end[2]; z += step[2]) {
    WAVEFFT_NO_UNROLL
    for (u32 y = first[1]; y < end[1]; y += step[1]) {
      const u32 cell = first[0] * inner.cell_stride + y * middle.cell_stride + z * outer.cell_stride;
      visit(Strand{start.offset + first[0] * strides[0] + y * strides[1] + z * strides[2],
                   step[0] * strides[0], static_cast<int>(cell),
                   static_cast<int>(step[0] * inner.cell_stride), count});
    }
  }
}

template <class T>
struct Transposing {
  using Real = typename Element<T>::Real;
  static constexpr int burst = sizeof(T) == 16 ? 4 : 8;

  const Arguments& arguments;
  const TileOrigin& origin;
  T* cells;
  u32 thread;

  WAVEFFT_INLINE void load() const {
    const Widest<> view{arguments.program.in};
    const Array<Real, Widest<>> array{view, arguments.all.pass.in};
    const Elements<Real> elements{view.all, array.arguments};
    if (view.format != Format::native)
      return load_with([&](i64 offset) WAVEFFT_LAMBDA { return array.load(Path<false>{}, offset); });
    elements.with_loader([&](const auto& load_at) WAVEFFT_LAMBDA {
      load_with([&](i64 offset) WAVEFFT_LAMBDA { return load_at(elements.at(offset)); });
    });
  }

  WAVEFFT_INLINE void store() const {
    const Widest<> view{arguments.program.out};
    const Array<Real, Widest<>> array{view, arguments.all.pass.out};
    const Elements<Real> elements{view.all, array.arguments};
    if (view.format != Format::native)
      return store_with([&](i64 offset, auto z) WAVEFFT_LAMBDA { array.store(Path<false>{}, offset, z); });
    elements.with_storer([&](const auto& store_at) WAVEFFT_LAMBDA {
      store_with([&](i64 offset, auto z) WAVEFFT_LAMBDA { store_at(elements.at(offset), z); });
    });
  }

 private:
  template <class Load>
  WAVEFFT_INLINE void load_with(const Load& load_at) const {
    const auto load_strand = [&](Strand at) WAVEFFT_LAMBDA {
      WAVEFFT_NO_UNROLL
      for (; at.count > 0; at.count -= burst) {
        T values[burst]{};
        WAVEFFT_EACH(b, burst) {
          if (b < at.count) values[b] = Element<T>::narrow(load_at(at.offset));
          at.offset = static_cast<i64>(keep_in_loop(static_cast<u64>(at.offset + at.stride)));
        }
        WAVEFFT_EACH(b, burst) {
          if (b < at.count) cells[at.cell] = values[b];
          at.cell = keep_in_loop(at.cell + at.cell_stride);
        }
      }
    };
    each_strand(arguments.program.transpose.in, arguments.all.pass.in, origin, origin.in, thread,
                load_strand);
  }

  template <class Store>
  WAVEFFT_INLINE void store_with(const Store& store_at) const {
    const auto store_strand = [&](Strand at) WAVEFFT_LAMBDA {
      for (; at.count > 0; --at.count, at.offset += at.stride, at.cell += at.cell_stride)
        store_at(at.offset, Element<T>::widen(cells[at.cell]));
    };
    each_strand(arguments.program.transpose.out, arguments.all.pass.out, origin, origin.out, thread,
                store_strand);
  }
};

template <class T, class Group>
WAVEFFT_INLINE void run_transpose(const Arguments& arguments, const Group& group) {
  const TileOrigin origin = origin_of(arguments, arguments.all.order.tile_of(group.index), group);
  const int image_cell = arguments.program.transpose.image_cell;
  const bool straight = arguments.program.transpose.straight != 0;
  const int tiles = image_cell != 0 ? tiles_of_pair(origin) : 1;
  if (tiles == 0) return;
  // The host's one thread stands in for all.
  const auto each_tile = [&](const Sweep& sweep, const auto& move) WAVEFFT_LAMBDA {
    TileOrigin tile = origin;
    WAVEFFT_NO_UNROLL
    for (int i = 0; i < tiles; ++i, tile = mirror_image(tile, straight)) {
      WAVEFFT_NO_UNROLL
      for (u32 thread = group.thread; thread < sweep.threads; thread += group.size)
        move(Transposing<T>{arguments, tile, static_cast<T*>(group.shared) + i * image_cell, thread});
    }
  };
  each_tile(arguments.program.transpose.in, [](const Transposing<T>& tile) WAVEFFT_LAMBDA { tile.load(); });
  group.barrier();
  each_tile(arguments.program.transpose.out, [](const Transposing<T>& tile) WAVEFFT_LAMBDA { tile.store(); });
}

}  // namespace wavefft::kernels::general
