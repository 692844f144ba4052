#include "samples/taylor_green/solver.h"

#include <algorithm>

namespace {

constexpr auto input = wavefft_side_input, output = wavefft_side_output;

// u = sin x cos y cos z, v = -cos x sin y cos z, and w = 0.
std::vector<Complex> vortex(Modes modes) {
  std::vector<Complex> velocity(3 * modes.size());
  for (const int ky : {-1, 1}) {
    if (modes.place(ky) < modes.first_y || modes.place(ky) >= modes.first_y + modes.own_y) continue;
    for (const int kz : {-1, 1}) {
      velocity[modes.index(1, ky, kz)] = {0, -0.125};
      velocity[modes.index(1, ky, kz) + modes.size()] = {0, 0.125 * ky};
    }
  }
  return velocity;
}

}  // namespace

Solver::Slab Solver::slab_of(size_t planes) const {
  Slab slab{};
  wavefft::check(wavefft_get_even_box(1, &planes, 1, ranks_.count, ranks_.rank, &slab.lower, &slab.upper));
  return slab;
}

Modes Solver::own_modes() const {
  Modes modes = Modes::dealiased(static_cast<int>(n_));
  const Slab slab = slab_of(modes.rows);
  modes.first_y = static_cast<int>(slab.lower);
  modes.own_y = static_cast<int>(slab.upper - slab.lower);
  return modes;
}

// Only the kept modes are stored. The plans pad and crop as they go, and never compute or send the others.
void Solver::add_modes(wavefft::problem& problem, wavefft_side side, size_t components) const {
  const size_t row = modes_.row, rows = modes_.rows;
  for (size_t axis = 0; axis < 3; ++axis) problem.set_resampling(axis, rows);
  const auto [lower, upper] = slab_of(rows);
  if (ranks_.comm != nullptr)
    problem.set_comm(ranks_.comm).add_brick(side, {0, lower, 0, 0}, {row, upper, rows, components}, 0);
}

wavefft::problem Solver::transform(wavefft_kind kind, size_t components, ptrdiff_t field_stride) const {
  const bool is_forward = kind == wavefft_kind_real_forward;
  const auto n = static_cast<ptrdiff_t>(n_);
  const std::vector<ptrdiff_t> in_field{1, n, n * n, field_stride},
      in_modes{1, modes_.row, ptrdiff_t{modes_.row} * modes_.own_y, modes_.size()};
  const auto &in = is_forward ? in_field : in_modes, &out = is_forward ? in_modes : in_field;
  wavefft::problem problem(kind, rocfft_precision_double);
  for (size_t axis = 0; axis < 3; ++axis) problem.add_axis(n_, in[axis], out[axis]);
  add_modes(problem.add_loop(components, in[3], out[3]), is_forward ? output : input, components);
  if (ranks_.comm != nullptr)
    problem.add_brick(is_forward ? input : output, {0, 0, planes_.lower, 0},
                      {n_, n_, planes_.upper, components}, 0, in_field);
  return problem;
}

Solver::Solver(int n, double reynolds, Ranks ranks)
    : ranks_(std::move(ranks)),
      n_(n),
      planes_(slab_of(n)),
      points_(static_cast<ptrdiff_t>(n_ * n_ * (planes_.upper - planes_.lower))),
      modes_(own_modes()),
      viscosity_(1 / reynolds),
      velocity_(vortex(modes_)),
      increment_(std::vector<Complex>(velocity_.size())),
      stresses_(6 * modes_.size()),
      field_(3 * points_),
      to_field_(transform(wavefft_kind_real_inverse, 3, points_)) {
  size_t work_bytes = to_field_.work_bytes();
  // Plan i transforms component i times each component from i on. The products are never stored.
  for (int i = 0; i < 3; ++i) {
    to_stresses_.emplace_back(transform(wavefft_kind_real_forward, 3 - i, 0)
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
    advance_stage(flow(), stresses_.data(), modes_, 1 / static_cast<double>(n_ * n_ * n_), stage, dt);
  }
}

Budget Solver::budget() const {
  const Budget own = budget_of(flow());
  return {ranks_.sum(own.energy), ranks_.sum(own.dissipation)};
}

// It is dw/dy - dv/dz. Each derivative is a factor i k along one axis, and the second is added to the first.
std::vector<double> Solver::vorticity() const {
  std::vector<double> numbers(modes_.rows);
  for (int k = -modes_.highest; k <= modes_.highest; ++k) numbers[modes_.place(k)] = k;
  const wavefft::buffer<double> wave_numbers(numbers), plane(n_ * n_);
  for (const size_t along : {1, 2}) {
    wavefft::problem derivative(wavefft_kind_real_inverse, rocfft_precision_double);
    derivative.add_axis(n_, 1, 1)
        .add_axis(n_, modes_.row, 1)
        .add_axis(n_, ptrdiff_t{modes_.row} * modes_.own_y, static_cast<ptrdiff_t>(n_));
    derivative.set_window(output, 0, 1, 0, wavefft_storage_compact)
        .set_factor(input, wavefft_values_imaginary);
    for (size_t axis = 0; axis < 3; ++axis)
      derivative.set_factor_axis_stride(input, axis, axis == along ? 1 : 0);
    add_modes(derivative.add_loop(1, 0, 0), input, 1);
    if (ranks_.comm != nullptr && ranks_.rank == 0) derivative.add_brick(output, {0, 0, 0}, {1, n_, n_}, 0);
    wavefft::plan(derivative.set_scale(along == 1 ? 1 : -1).set_accumulate(along == 2))
        .execute(velocity_.data() + (3 - along) * modes_.size(), plane.data(),
                 wavefft::execution_info().set_factor(
                     input, wave_numbers.data() + (along == 1 ? modes_.first_y : 0)));
    wavefft::check(wavefft_synchronize(nullptr));
  }
  return plane.download();
}
