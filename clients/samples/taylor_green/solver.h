// The Taylor-Green vortex on a grid of n^3 points, by the pseudo-spectral method.
#pragma once

#include <vector>
#include <wavefft/wavefft.hpp>

#include "samples/taylor_green/equations.h"

class Solver {
 public:
  Solver(int n, double reynolds);

  [[nodiscard]] Flow flow() const { return {modes_, viscosity_, velocity_.data(), increment_.data()}; }
  // One that is stable for this flow.
  [[nodiscard]] double time_step() const;
  void step(double dt);
  // The component along x on the plane x = 0, with y the faster.
  [[nodiscard]] std::vector<double> vorticity() const;

 private:
  [[nodiscard]] wavefft::problem transform(wavefft_kind kind) const;

  int n_;
  int64_t points_;
  Modes modes_;
  double viscosity_;
  wavefft::buffer<Complex> velocity_, increment_, stresses_;
  wavefft::buffer<double> field_;
  wavefft::plan to_field_;
  std::vector<wavefft::plan> to_stresses_;
  wavefft::buffer<char> work_{0};  // which the plans share
};
