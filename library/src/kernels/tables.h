// Fills in the tables of a long Bluestein or Rader transform, which would take the host many times as long as
// the transform takes. engine/long_tables.cpp has the whole method.
#pragma once

#include "kernels/group.h"

namespace wavefft::kernels {

constexpr int table_threads = 256, table_entries_per_group = 4096;

struct TableArguments {
  enum class Task {
    chirp,          // entry m becomes exp(pi i m^2 / length)
    samples,        // of the filter: the conjugate chirp, padded and turned back to front
    rader_samples,  // the roots in the order of a generator's powers, likewise turned
    twiddle,  // the entries are a matrix, and each is multiplied by its twiddle of the four-step algorithm
    round,    // entries are taken from `source`, and divided by their count
  };

  Task task;
  void* entries;
  const Complex<double>* source;
  const int* order;        // those powers
  bool has_coprime_sides;  // they are then turned along each side
  u64 count, length, cols;
  // A root of unity is c + c d. Each c is two entries, whose sum is more precise than a double. Each d is
  // small.
  const Complex<double>*coarse, *fine;
  int shift;
};

// It is rounded once, or very nearly so.
WAVEFFT_INLINE Complex<double> precise_root(const TableArguments& table, u64 exponent) {
  const Complex<double>* const coarse = in_device_memory(table.coarse) + 2 * (exponent >> table.shift);
  return coarse[0] +
         (coarse[1] + coarse[0] * in_device_memory(table.fine)[exponent & ((u64{1} << table.shift) - 1)]);
}

// The square itself might not fit.
WAVEFFT_INLINE u64 square_modulo(u64 m, u64 modulus) {
  constexpr int low_bits = 20;
  return ((m * (m >> low_bits) % modulus << low_bits) + m * (m & ((1U << low_bits) - 1))) % modulus;
}

WAVEFFT_INLINE Complex<double> table_entry(const TableArguments& table, u64 m) {
  using Task = TableArguments::Task;
  if (table.task == Task::twiddle)
    return in_device_memory(table.source)[m] * precise_root(table, m / table.cols * (m % table.cols));
  if (table.task == Task::round) {
    const Complex<double> z = in_device_memory(table.source)[m];
    return {z.re / static_cast<double>(table.count), z.im / static_cast<double>(table.count)};
  }
  if (table.has_coprime_sides) {
    const u64 col = m % table.cols;
    m = (table.count - (m - col)) % table.count + (table.cols - col) % table.cols;
  } else if (table.task != Task::chirp && m != 0) {
    m = table.count - m;
  }
  if (table.task == Task::rader_samples) return precise_root(table, in_device_memory(table.order)[m]);
  // No sum reaches past 2n - 2, and zeros there add no rounding error.
  if (table.task == Task::samples && m >= 2 * table.length - 1) return {0, 0};
  const Complex<double> root = precise_root(table, square_modulo(m, 2 * table.length));
  return table.task == Task::chirp ? conj(root) : root;
}

template <class Real, class Group>
WAVEFFT_INLINE void fill_table(const TableArguments& table, const Group& group) {
  WAVEFFT_NO_UNROLL
  for (u32 entry = group.thread; entry < table_entries_per_group; entry += group.size) {
    const u64 m = u64{group.index} * table_entries_per_group + entry;
    if (m >= table.count) return;
    const Complex<double> z = table_entry(table, m);
    in_device_memory(static_cast<Complex<Real>*>(table.entries))[m] = {static_cast<Real>(z.re),
                                                                       static_cast<Real>(z.im)};
  }
}

}  // namespace wavefft::kernels
