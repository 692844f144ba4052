// Loops over a line in registers, whose count is not a constant but has a bound that is.
#pragma once

#include "kernels/math/complex.h"
#include "kernels/platform/memory.h"

namespace wavefft::kernels::general {

// It is tested only at every fourth entry, and so is rounded up. The surplus entries are never stored.
template <int bound>
struct InFours {
  int count;
  WAVEFFT_INLINE operator int() const { return count; }
};

template <int first = 0, int bound, class Visit>
WAVEFFT_INLINE void each_entry(InFours<bound> count, const Visit& visit) {
  constexpr int end = first + 4 < bound ? first + 4 : bound;
  WAVEFFT_UNROLL
  for (int j = first; j < end; ++j) visit(j);
  if constexpr (end < bound) {
    if (count > end) each_entry<end>(count, visit);
  }
}

// The same with no surplus, for accesses to memory.
template <int bound, class Visit>
WAVEFFT_INLINE void exactly_each_entry(InFours<bound> count, const Visit& visit) {
  each_entry(count, [&](int j) WAVEFFT_LAMBDA {
    if (j % 4 == 0 || j < count) visit(j);
  });
}

// Steps through evenly spaced offsets by one addition each. A compiler would multiply, at more cost.
struct Cursor {
  int offset, stride;

  WAVEFFT_INLINE int next() {
    const int current = offset;
    offset =
        keep_in_loop(static_cast<int>(static_cast<u32>(offset) + stride));  // beyond the line, it may wrap
    return current;
  }
};

template <class T>
struct ArrayCursor {
  u64 address;
  i64 bytes;

  WAVEFFT_INLINE ArrayCursor(T* first, int stride)
      : address(reinterpret_cast<u64>(first)), bytes(i64{stride} * i64{sizeof(T)}) {}
  WAVEFFT_INLINE T* next() {
    T* const current = in_device_memory(reinterpret_cast<T*>(address));  // NOLINT(performance-no-int-to-ptr)
    address = keep_in_loop(address + bytes);
    return current;
  }
};

template <class Value>
struct CellCursor {
  static constexpr int size = sizeof(Value);
  char* cells;
  Cursor bytes;

  WAVEFFT_INLINE CellCursor(Value* tile, int cell, int stride)
      : cells(reinterpret_cast<char*>(tile)), bytes{cell * size, stride * size} {}
  WAVEFFT_INLINE Value& next() { return *reinterpret_cast<Value*>(cells + bytes.next()); }
};

// Multiplies the entries below `existing` by those of a table, and zeroes the others. Each factor is loaded
// four entries ahead of its use.
template <int bound, class Value>
WAVEFFT_INLINE void multiply_by_table(Value* v, int count, int existing, const Value* table, int stride) {
  Value factors[bound + 4];
  ArrayCursor<const Value> entry(table, stride);
  const auto fetch = [&](int j) WAVEFFT_LAMBDA {
    factors[j] = {0, 0};
    const Value* const address = entry.next();
    if (j < bound && j < existing) factors[j] = read_table<Value>(address, 0);
  };
  WAVEFFT_UNROLL
  for (int j = 0; j < 4; ++j) fetch(j);
  each_entry(InFours<bound>{count}, [&](int j) WAVEFFT_LAMBDA {
    fetch(j + 4);
    v[j] = j < existing ? v[j] * factors[j] : Value{0, 0};
  });
}

}  // namespace wavefft::kernels::general
