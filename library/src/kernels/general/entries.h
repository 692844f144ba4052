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

// Multiplies the entries below `existing` by those of a table, and zeroes the others. Each factor is loaded four
// entries ahead of its use.
template <int bound, class Value>
WAVEFFT_INLINE void multiply_by_table(Value* v, int count, int existing, const Value* table, int stride) {
  Value factors[bound + 4];
  const auto fetch = [&](int j) WAVEFFT_LAMBDA {
    factors[j] = {0, 0};
    if (j < bound && j < existing) factors[j] = read_table<Value>(table, i64{stride} * j);
  };
  WAVEFFT_UNROLL
  for (int j = 0; j < 4; ++j) fetch(j);
  each_entry(InFours<bound>{count}, [&](int j) WAVEFFT_LAMBDA {
    fetch(j + 4);
    v[j] = j < existing ? v[j] * factors[j] : Value{0, 0};
  });
}

}  // namespace wavefft::kernels::general
