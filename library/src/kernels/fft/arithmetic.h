// What each kind of step does to a line that a thread holds in registers.
//
// A convolution is a run of forward steps, a product, and the same steps transposed. That sums
// x[t] * h[j + t] over t, which is the form in which Rader's and Bluestein's algorithms are used here: it
// needs no inverse butterflies, and it is its own transpose.
#pragma once

#include "kernels/fft/program.h"
#include "kernels/math/butterfly.h"

namespace wavefft::kernels {

// The butterfly of a radix that is known to lie between two bounds.
template <int low, int high, class Real>
WAVEFFT_INLINE void butterfly_between(int radix, Complex<Real>* v, bool is_real) {
  if constexpr (low == high) {
    butterfly<low>(v, v, is_real);
  } else if (radix <= (low + high) / 2) {
    butterfly_between<low, (low + high) / 2>(radix, v, is_real);
  } else {
    butterfly_between<(low + high) / 2 + 1, high>(radix, v, is_real);
  }
}

// Rader's permutation leaves one element out. `sum` is that of the others, and `v` their line at frequency 0.
template <class Value>
WAVEFFT_INLINE void bring_in(Value& left_out, Value sum, Value* v) {
  v[0] = v[0] + left_out;
  left_out = left_out + sum;
}

// The same in the middle one of several passes. The element lies just before the first row of its matrix.
template <class Port, class Value>
WAVEFFT_INLINE void bring_in_from_matrix(const Port& port, const Line& line, Value sum, Value* v) {
  if (!line.inside || port.start(line).frequency != 0) return;
  port.change_element_before(line, [&](Value& left_out) WAVEFFT_LAMBDA { bring_in(left_out, sum, v); });
}

template <class Real, class Step>
struct Arithmetic {
  using Value = Complex<Real>;

  const Step& step;
  const void* const* tables;
  int table_index;
  bool clipped;

  WAVEFFT_INLINE void forward(Value* v, bool is_real) const {
    chirp(v, step.inputs);
    transform(v, is_real && step.chirp_length == 0);
    if constexpr (Step::early_twiddles == 0) return twiddles(v, step.outputs);
    twiddle<Step::capacity>(v, step.outputs, [&](int i) WAVEFFT_LAMBDA { return v[Step::capacity + i]; });
  }

  WAVEFFT_INLINE void backward(Value* v) const {
    twiddles(v, step.inputs);
    if (step.inputs < step.line.extent) {
      // The last step of an odd real inverse: the entries that exist count for their mirror images too.
      WAVEFFT_EACH(j, step.inputs) v[j] = j == 0 ? v[j] : v[j] + v[j];
    }
    transform(v);
    chirp(v, step.outputs);
  }

  // `after_product` is given the sum of the line's entries, for Rader's algorithm.
  template <class Action>
  WAVEFFT_INLINE void convolve(Value* v, i64 filter, const Action& after_product) const {
    transform(v);
    const Value sum = v[0];
    WAVEFFT_EACH(j, step.line.extent) v[j] = v[j] * factor(filter, j);
    after_product(sum);
    transform(v);
  }

  WAVEFFT_INLINE void untangle(Value* v) const {
    const Value sum = v[0] + conjugated(v[1]), difference = v[0] - conjugated(v[1]);
    const Real half = step.operation == Operation::untangle ? 0.5 : 1;
    const Value even = sum * half;
    const auto odd = times_minus_i(difference * read_table<Value>(tables[step.twiddles], table_index), half);
    v[0] = even + odd;
    v[1] = conj(even - odd);
  }

  WAVEFFT_INLINE void tangle(Value* v) const {
    if (clipped) v[1] = v[0];
    if (table_index == 0) v[0].im = v[1].im = 0;
    untangle(v);
  }

  // With z the transform of the reordered values, result k is w z[k] + conj(w) z[n - k]. That is linear, so
  // it serves the real and the imaginary parts at once.
  WAVEFFT_INLINE void mix(Value* v) const {
    const auto w = read_table<Value>(tables[step.twiddles], table_index);
    const Value a = v[0] * w, b = (clipped ? v[0] : v[1]) * conj(w);
    v[0] = a + b;
    v[1] = settled(times_minus_i(b - a));
  }

  WAVEFFT_INLINE void unmix(Value* v) const {
    const auto w = read_table<Value>(tables[step.twiddles], table_index);
    const Value partner = !clipped ? v[1] : step.wraps && table_index == 0 ? Value{0, 0} : v[0];
    v[1] = (v[0] + times_minus_i(partner)) * conj(w);
    v[0] = (v[0] - times_minus_i(partner)) * w;
  }

  [[nodiscard]] WAVEFFT_INLINE Value twiddle_in(int row) const {
    return read_table<Value>(tables[step.twiddles], table_index + row * i64{step.line.table_weight});
  }

 private:
  WAVEFFT_INLINE void transform(Value* v, bool is_real = false) const {
    butterfly_between<Step::least_radix, Step::capacity>(step.line.extent, v, is_real);
  }

  [[nodiscard]] WAVEFFT_INLINE Value factor(i64 start, int j) const {
    return read_table<Value>(tables[step.factors], start + table_index + j * i64{step.line.table_weight});
  }

  template <class Count>
  WAVEFFT_INLINE void chirp(Value* v, Count count) const {
    if (step.chirp_length == 0) return;
    WAVEFFT_EACH(j, count) v[j] = !clipped || j < count - 1 ? v[j] * factor(0, j) : Value{0, 0};
  }

  template <class Count>
  WAVEFFT_INLINE void twiddles(Value* v, Count count) const {
    if (step.twiddles == no_table) return;
    const auto row = [&](int i) WAVEFFT_LAMBDA { return twiddle_in(i); };
    if (!step.has_all_twiddles) return twiddle<Step::capacity>(v, count, row);
    WAVEFFT_EACH(j, count) v[j] = j == 0 ? v[j] : v[j] * row(j - 1);
  }
};

}  // namespace wavefft::kernels
