// The kernels that a program needs between its FFTs, if its library has no operators. Each makes one trip
// over its data, on the null stream. Grids are cubes of side n.
#pragma once

#include "samples/taylor_green/equations.h"

namespace wavefft::bench {

// The first and the last entries along each axis that an array of modes keeps, in a grid with rows of this
// length.
struct Corner {
  int first, last, n, row;
  bool halved;  // its first axis has no last entries

  [[nodiscard]] constexpr int side() const { return first + last; }
  [[nodiscard]] constexpr int64_t kept() const { return int64_t{halved ? first : side()} * side() * side(); }
  [[nodiscard]] constexpr int64_t all() const { return int64_t{row} * n * n; }
};

// Fills whole grids with the modes and with zeros, or takes the modes from them.
void pad(const Complex* modes, Complex* grids, Corner corner, int count);
void crop(const Complex* grids, Complex* modes, Corner corner, int count);
void multiply_by_potential(Complex* grids, const double* potential, int64_t points, int count);
// The six products of three fields.
void multiply_in_pairs(const double* fields, double* products, int64_t points);

// The wave number of an index, with 0 for the Nyquist frequency.
constexpr int wave_number(int index, int n) { return 2 * index == n ? 0 : 2 * index < n ? index : index - n; }

// From a density's half spectrum and a Green's function G: three spectra i k G times the density's, and the
// energy, in energy[0]. That has room for 4097 numbers.
void solve_mesh(const std::complex<float>* density, const float* green, std::complex<float>* fields,
                double* energy, int n);

}  // namespace wavefft::bench
