// The Taylor-Green vortex on a grid of n^3 points, by the pseudo-spectral method. Ranks have slabs of the
// grid along z, and of the modes along y, so each transform is one exchange.
#pragma once

#include <vector>
#include <wavefft/wavefft.hpp>

#include "samples/taylor_green/equations.h"
#include "samples/taylor_green/ranks.h"

class Solver {
 public:
  Solver(int n, double reynolds, Ranks ranks = {});

  [[nodiscard]] Flow flow() const { return {modes_, viscosity_, velocity_.data(), increment_.data()}; }
  // One that is stable for this flow.
  [[nodiscard]] double time_step() const;
  void step(double dt);
  [[nodiscard]] Budget budget() const;
  // The component along x on the plane x = 0, with y the faster. Only rank 0 gets it.
  [[nodiscard]] std::vector<double> vorticity() const;

 private:
  struct Slab {
    size_t lower, upper;
  };

  [[nodiscard]] Slab slab_of(size_t planes) const;
  [[nodiscard]] Modes own_modes() const;
  void add_modes(wavefft::problem& problem, wavefft_side side, size_t components) const;
  [[nodiscard]] wavefft::problem transform(wavefft_kind kind, size_t components,
                                           ptrdiff_t field_stride) const;

  Ranks ranks_;
  size_t n_;
  Slab planes_;
  ptrdiff_t points_;  // in those planes
  Modes modes_;
  double viscosity_;
  wavefft::buffer<Complex> velocity_, increment_, stresses_;
  wavefft::buffer<double> field_;
  wavefft::plan to_field_;
  std::vector<wavefft::plan> to_stresses_;
  wavefft::buffer<char> work_{0};  // which the plans share
};
