// One tile of a transpose: read along the input's rows, transposed in shared memory, written along the
// output's. Values are moved and never computed with, so every bit survives.
#pragma once

#include "kernels/group.h"
#include "kernels/io/array.h"
#include "kernels/transpose/program.h"

namespace wavefft::kernels {

// What a tile holds: a real number or a complex one.
template <class T>
struct Element {
  using Real = T;
  static WAVEFFT_INLINE T narrow(Complex<T> z) { return z.re; }
  static WAVEFFT_INLINE Complex<T> widen(T x) { return {x, 0}; }
};

template <class T>
struct Element<Complex<T>> {
  using Real = T;
  static WAVEFFT_INLINE Complex<T> narrow(Complex<T> z) { return z; }
  static WAVEFFT_INLINE Complex<T> widen(Complex<T> z) { return z; }
};

template <class T, class Program, class In, class Out>
struct TransposeTile {
  using Real = typename Element<T>::Real;

  const Program& program;
  Array<Real, In> in;
  Array<Real, Out> out;
  const TileOrigin& origin;
  T* cells;

  template <class Group>
  WAVEFFT_INLINE void load(const Group& group) const {
    const int rows = program.rows + program.halo;
    const int rounds = (program.cols * rows * program.matrices + group.size - 1) / group.size;
    for (int first = 0; first < rounds; first += Program::burst) {
      Index indices[Program::burst];
      T values[Program::burst];
      WAVEFFT_UNROLL
      for (int b = 0; b < Program::burst; ++b) {
        indices[b] = locate(group.item(first + b), rows, true);
        indices[b].row -= program.halo;
      }
      in.choose_path(whole(), [&](auto path) WAVEFFT_LAMBDA {
        WAVEFFT_UNROLL
        for (int b = 0; b < Program::burst; ++b) {
          const Index at = indices[b];
          values[b] = exists(path, at) ? Element<T>::narrow(in.load(path, offset(in, origin.in, at))) : T{};
        }
      });
      WAVEFFT_UNROLL
      for (int b = 0; b < Program::burst; ++b) {
        if (indices[b].matrix < program.matrices) cell(indices[b]) = values[b];
      }
    }
  }

  template <class Group>
  WAVEFFT_INLINE void store(const Group& group) const {
    const int rounds = (program.cols * program.rows * program.matrices + group.size - 1) / group.size;
    out.choose_path(whole(), [&](auto path) WAVEFFT_LAMBDA {
      for (int first = 0; first < rounds; first += Program::burst) {
        WAVEFFT_UNROLL
        for (int b = 0; b < Program::burst; ++b) {
          Index at = locate(group.item(first + b), program.rows, program.straight);
          if (program.halo != 0) at.row -= past_sector_start({0, at.col, at.matrix});
          if (first + b < rounds && exists(path, at))
            out.store(path, offset(out, origin.out, at), Element<T>::widen(cell(at)));
        }
      }
    });
  }

 private:
  struct Index {
    i64 row, col, matrix;
  };

  [[nodiscard]] WAVEFFT_INLINE Index locate(Digits digits, int rows, bool along_a_row) const {
    const i64 fast = digits.take(along_a_row ? program.cols : rows);
    const i64 slow = digits.take(along_a_row ? rows : program.cols);
    return {along_a_row ? slow : fast, along_a_row ? fast : slow, digits.rest()};
  }

  // With a halo the grid has that many rows more than the array, and the window of rows starts early.
  [[nodiscard]] WAVEFFT_INLINE bool whole() const {
    const i64 end = (i64{origin.indices[0]} + 1) * program.rows;
    return (origin.limits[0] & origin.limits[1] & origin.limits[2]) == no_limit &&
           (program.halo == 0 || (end > program.rows && end <= in.arguments.length));
  }

  template <bool quick>
  [[nodiscard]] WAVEFFT_INLINE bool exists(Path<quick> /*path*/, Index at) const {
    if (quick) return at.matrix < program.matrices;
    const i64 row = i64{origin.indices[0]} * program.rows + at.row;
    const bool has_row = program.halo == 0 ? static_cast<u32>(at.row) < origin.limits[0]
                                           : static_cast<u64>(row) < static_cast<u64>(in.arguments.length);
    return has_row & (static_cast<u32>(at.col) < origin.limits[1]) & (at.matrix < program.matrices) &
           (program.matrices == 1 || static_cast<u32>(at.matrix) < origin.limits[2]);
  }

  template <class Side>
  [[nodiscard]] WAVEFFT_INLINE i64 offset(const Side& side, Place start, Index at) const {
    const i64 matrix = program.matrices == 1 ? 0 : at.matrix * side.stride(2);
    return start.offset + at.row * side.stride(0) + at.col * side.stride(1) + matrix;
  }

  // In elements. A sector that two tiles each write a part of would have to be read from memory first.
  [[nodiscard]] WAVEFFT_INLINE int past_sector_start(Index at) const {
    const auto first =
        static_cast<u32>(reinterpret_cast<u64>(out.arguments.real) / bytes_in<Real>(out.options.format));
    const u32 scalars = first + static_cast<u32>(offset(out, origin.out, at));
    return static_cast<int>(scalars / (out.options.layout == Layout::interleaved ? 2 : 1) % program.halo);
  }

  [[nodiscard]] WAVEFFT_INLINE T& cell(Index at) const {
    const auto row = at.matrix * (program.rows + program.halo) + at.row + program.halo;
    return cells[static_cast<int>(row * program.pitch + at.col)];
  }
};

// The tile that is read where this one is written, and written where this one is read.
WAVEFFT_INLINE TileOrigin mirror_image(const TileOrigin& origin, bool straight) {
  const auto& [in, out, spectrum, indices, limits] = origin;
  if (straight) return {out, in, {}, {indices[0], indices[1], indices[2]}, {limits[0], limits[1], limits[2]}};
  return {out, in, {}, {indices[1], indices[0], indices[2]}, {limits[1], limits[0], limits[2]}};
}

// How many tiles a work-group moves, if they change places: both on one side of the diagonal, and none on the
// other.
WAVEFFT_INLINE int tiles_of_pair(const TileOrigin& origin) {
  return origin.in.offset < origin.out.offset ? 0 : origin.in.offset == origin.out.offset ? 1 : 2;
}

template <class T, class Program, class Arguments, class Group>
WAVEFFT_INLINE void run_transpose(const Program& program, const Arguments& arguments,
                                  const TileOrigin& origin, const Group& group) {
  using Tile = TransposeTile<T, Program, decltype(program.in), decltype(program.out)>;
  if (program.mirrored && tiles_of_pair(origin) == 0) return;
  const TileOrigin other = mirror_image(origin, program.straight);
  const bool has_image = program.mirrored && tiles_of_pair(origin) == 2;
  T* const cells = static_cast<T*>(group.shared);
  const Tile tile{program, {program.in, arguments.in}, {program.out, arguments.out}, origin, cells};
  const Tile image{program, tile.in, tile.out, other,
                   has_image ? cells + program.matrices * program.rows * program.pitch : cells};
  tile.load(group);
  if (has_image) image.load(group);
  group.barrier();
  tile.store(group);
  if (has_image) image.store(group);
}

}  // namespace wavefft::kernels
