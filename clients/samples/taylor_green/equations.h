// The incompressible Navier-Stokes equations in a periodic box of side 2 pi, mode by mode. These run where
// the data lies: on the null stream of the GPU, or on the host.
#pragma once

#include <complex>
#include <cstdint>

using Complex = std::complex<double>;

// An array of wave vectors, with kx from 0 and the fastest. Along y and z the negative ones follow the
// others.
struct Modes {
  int highest;                    // along each axis
  int row, rows;                  // how many the array has room for along x, and along y and z
  int first_y = 0, own_y = rows;  // this rank's part of the room along y

  // Those that a grid of n points keeps, with no room to spare. Two thirds of them, since a product of two
  // then has no alias among them.
  static Modes dealiased(int n) {
    const int highest = (n - 1) / 3;
    return {highest, highest + 1, 2 * highest + 1};
  }
  [[nodiscard]] constexpr int64_t size() const { return int64_t{row} * own_y * rows; }
  [[nodiscard]] constexpr int place(int k) const { return k < 0 ? k + rows : k; }
  [[nodiscard]] constexpr int64_t index(int kx, int ky, int kz) const {
    return (int64_t{place(kz)} * own_y + place(ky) - first_y) * row + kx;
  }
};

// The velocity and Williamson's Runge-Kutta increment each have three components, one array after the other.
struct Flow {
  Modes modes;
  double viscosity;
  Complex *velocity, *increment;
};

constexpr int stages = 3;

// `stresses` has the spectra of uu, uv, uw, vv, vw and ww, each laid out as `layout` says.
void advance_stage(const Flow& flow, const Complex* stresses, Modes layout, double scale, int stage,
                   double dt);

// Means over the box, from this rank's modes.
struct Budget {
  double energy = 0, dissipation = 0;
};

Budget budget_of(const Flow& flow);
