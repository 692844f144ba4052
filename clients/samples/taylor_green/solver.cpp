#include "samples/taylor_green/solver.h"

#include <algorithm>

namespace {

constexpr auto input = wavefft_side_input, output = wavefft_side_output;

// u = sin x cos y cos z, v = -cos x sin y cos z, and w = 0.
std::vector<Complex> vortex(Modes modes) {
  std::vector<Complex> velocity(3 * modes.size());
  for (const int ky : {-1, 1}) {
    for (const int kz : {-1, 1}) {
      velocity[modes.index(1, ky, kz)] = {0, -0.125};
      velocity[modes.index(1, ky, kz) + modes.size()] = {0, 0.125 * ky};
    }
  }
  return velocity;
}

}  // namespace

// Only the kept modes are stored. The plans pad and crop as they go, and never compute the others.
wavefft::problem Solver::transform(wavefft_kind kind) const {
  const bool is_forward = kind == wavefft_kind_real_forward;
  wavefft::problem problem(kind, rocfft_precision_double);
  int64_t in_field = 1, in_modes = 1;
  for (size_t axis = 0; axis < 3; ++axis) {
    problem.add_axis(n_, is_forward ? in_field : in_modes, is_forward ? in_modes : in_field);
    problem.set_resampling(axis, modes_.rows);
    in_field *= n_;
    in_modes *= axis == 0 ? modes_.row : modes_.rows;
  }
  return problem;
}

Solver::Solver(int n, double reynolds)
    : n_(n),
      points_(int64_t{n} * n * n),
      modes_(Modes::dealiased(n)),
      viscosity_(1 / reynolds),
      velocity_(vortex(modes_)),
      increment_(std::vector<Complex>(velocity_.size())),
      stresses_(6 * modes_.size()),
      field_(3 * points_),
      to_field_(transform(wavefft_kind_real_inverse).add_loop(3, modes_.size(), points_)) {
  size_t work_bytes = to_field_.work_bytes();
  // Plan i transforms component i times each component from i on. The products are never stored.
  for (int i = 0; i < 3; ++i) {
    to_stresses_.emplace_back(transform(wavefft_kind_real_forward)
                                  .add_loop(3 - i, 0, modes_.size())
                                  .set_factor(input, wavefft_values_real)
                                  .set_factor_loop_stride(input, 0, points_));
    work_bytes = std::max(work_bytes, to_stresses_.back().work_bytes());
  }
  work_ = wavefft::buffer<char>(work_bytes);
}

double Solver::time_step() const {
  const double highest = modes_.highest;
  return std::min(0.6 / highest, 0.5 / (viscosity_ * highest * highest));
}

void Solver::step(double dt) {
  wavefft::execution_info info;
  if (work_.size() != 0) info.set_work_buffer(work_.data(), work_.size());
  for (int stage = 0; stage < stages; ++stage) {
    to_field_.execute(velocity_.data(), field_.data(), info);
    Complex* stress = stresses_.data();
    for (int i = 0; i < 3; stress += (3 - i++) * modes_.size()) {
      const double* const component = field_.data() + i * points_;
      to_stresses_[i].execute(component, stress, info.set_factor(input, component));
    }
    advance_stage(flow(), stresses_.data(), modes_, 1 / static_cast<double>(points_), stage, dt);
  }
}

// It is dw/dy - dv/dz. Each derivative is a factor i k along one axis, and the second is added to the first.
std::vector<double> Solver::vorticity() const {
  std::vector<double> numbers(modes_.rows);
  for (int k = -modes_.highest; k <= modes_.highest; ++k) numbers[modes_.index(0, k, 0) / modes_.row] = k;
  const wavefft::buffer<double> wave_numbers(numbers), plane(size_t{1} * n_ * n_);
  for (const size_t along : {1, 2}) {
    wavefft::problem derivative(wavefft_kind_real_inverse, rocfft_precision_double);
    derivative.add_axis(n_, 1, 1)
        .add_axis(n_, modes_.row, 1)
        .add_axis(n_, int64_t{modes_.row} * modes_.rows, n_);
    derivative.set_window(output, 0, 1, 0, wavefft_storage_compact)
        .set_factor(input, wavefft_values_imaginary);
    for (size_t axis = 0; axis < 3; ++axis)
      derivative.set_resampling(axis, modes_.rows).set_factor_axis_stride(input, axis, axis == along ? 1 : 0);
    wavefft::plan(derivative.set_scale(along == 1 ? 1 : -1).set_accumulate(along == 2))
        .execute(velocity_.data() + (3 - along) * modes_.size(), plane.data(),
                 wavefft::execution_info().set_factor(input, wave_numbers.data()));
    wavefft::check(wavefft_synchronize(nullptr));
  }
  return plane.download();
}
