#include "cases/checker/reference.h"

#include <fftw3.h>

#include <algorithm>
#include <cmath>
#include <memory>
#include <mutex>
#include <stdexcept>

namespace wavefft::client {
namespace {

std::mutex planner_mutex;  // of FFTW's functions, only execution is thread-safe
// With fewer algorithms to weigh, FFTW plans several times as fast, and planning holds up every thread.
constexpr unsigned flags = FFTW_ESTIMATE | FFTW_NO_SIMD | FFTW_NO_BUFFERING | FFTW_NO_INDIRECT_OP;

// FFTW's function for the type Real.
#define WAVEFFT_FFTW(name) \
  std::get<std::is_same_v<Real, double> ? 0 : 1>(std::make_pair(fftw_##name, fftwl_##name))

template <class Real, class MakePlan>
std::function<void()> executable(const MakePlan& make_plan) {
  std::unique_lock lock(planner_mutex);
  auto* const plan = make_plan();
  lock.unlock();
  if (plan == nullptr) throw std::runtime_error("FFTW has no plan for the reference");
  const std::shared_ptr<void> owner(plan, [](auto* finished) {
    const std::lock_guard destroying(planner_mutex);
    WAVEFFT_FFTW(destroy_plan)(finished);
  });
  return [owner, plan] { WAVEFFT_FFTW(execute)(plan); };
}

// The transforms of one packed entry, in place: all the Fourier axes at once, and each of the others alone.
template <class Real>
std::vector<std::function<void()>> plan_axes(const Case& problem, std::vector<std::complex<Real>>& values,
                                             int sign) {
  constexpr std::array kinds{FFTW_REDFT00, FFTW_REDFT10, FFTW_REDFT01, FFTW_REDFT11,
                             FFTW_RODFT00, FFTW_RODFT10, FFTW_RODFT01, FFTW_RODFT11};
  auto* const pairs = reinterpret_cast<Real(*)[2]>(values.data());
  std::vector<std::function<void()>> transforms;
  std::vector<fftw_iodim64> fourier_axes, other_axes;
  ptrdiff_t stride = 1;
  for (const Dimension& dimension : problem.dimensions) {
    if (dimension.is_loop) continue;
    const auto length = static_cast<ptrdiff_t>(dimension.length);
    const bool is_fourier = dimension.transform == wavefft_transform_fourier;
    (is_fourier ? fourier_axes : other_axes).push_back({length, stride, stride});
    // A cosine or sine transform treats the real and the imaginary parts alike, so it counts in scalars.
    const ptrdiff_t inner = 2 * stride, slice = inner * length;
    const fftw_iodim64 axis{length, inner, inner};
    const std::array<fftw_iodim64, 2> loops{
        {{inner, 1, 1}, {2 * static_cast<ptrdiff_t>(values.size()) / slice, slice, slice}}};
    stride *= length;
    if (is_fourier) continue;
    // A convolution comes back by the inverse, which for types II and III is the other.
    const size_t kind = dimension.transform - 1, type = kind % 4;
    const bool is_swapped = problem.convolves() && sign == FFTW_BACKWARD && (type == 1 || type == 2);
    transforms.push_back(executable<Real>([&] {
      return WAVEFFT_FFTW(plan_guru64_r2r)(1, &axis, 2, loops.data(), *pairs, *pairs,
                                           &kinds.at(is_swapped ? kind ^ 3 : kind), FFTW_ESTIMATE);
    }));
  }
  if (fourier_axes.empty()) return transforms;
  transforms.push_back(executable<Real>([&] {
    return WAVEFFT_FFTW(plan_guru64_dft)(static_cast<int>(fourier_axes.size()), fourier_axes.data(),
                                         static_cast<int>(other_axes.size()), other_axes.data(), pairs, pairs,
                                         sign, flags);
  }));
  return transforms;
}

}  // namespace

// A cosine or sine transform counts at twice its length, a factor as one more step, and a convolution is two
// transforms.
double error_bound(const Case& problem) {
  double bits = (problem.is_copy() ? 0 : std::log2(problem.points())) + (problem.in.factor ? 1 : 0) +
                (problem.out.factor ? 1 : 0);
  for (const Dimension& axis : problem.dimensions)
    bits += axis.transform == wavefft_transform_fourier ? 0 : 1;
  return (problem.convolves() ? 3 : 1.5) * problem.epsilon() * std::sqrt(std::max(2.0, bits));
}

template <class Real>
Reference<Real>::Reference(const Case& problem, const HostArrays& arrays)
    : problem_(problem),
      arrays_(arrays),
      inputs_(problem, input, Elements::one_entry),
      input_factors_(problem, input_factor, Elements::one_entry),
      frequencies_(problem, spectrum, Elements::one_entry),
      weights_(problem, weights, Elements::one_entry),
      halved_length_(problem.halved() != nullptr ? problem.halved()->length : 1),
      values_(problem.is_copy() ? 1 : problem.points()),
      product_(problem.convolves() ? problem.points() : 0),
      transforms_(plan_axes(problem, values_, problem.is_inverse() ? FFTW_BACKWARD : FFTW_FORWARD)) {
  if (problem.convolves()) inverses_ = plan_axes(problem, product_, FFTW_BACKWARD);
}

// A complex inverse serves for a real one if each frequency also counts for its mirror image, which is not
// stored. NumPy's irfftn gives the same result for a spectrum that is not Hermitian.
template <class Real>
Real Reference<Real>::weight(size_t point) const {
  return 2 * point % halved_length_ != 0 ? 2 : 1;
}

template <class Real>
void Reference<Real>::split_or_join_nyquist() {
  size_t inner = 1;
  for (const Dimension& axis : problem_.dimensions) {
    if (axis.is_loop) continue;
    const size_t length = axis.resampled, stride = std::exchange(inner, inner * axis.length);
    if (length == 0 || length % 2 != 0 || length == axis.length) continue;
    for (size_t point = 0; point < values_.size(); ++point) {
      if (point / stride % axis.length != length / 2) continue;
      std::complex<Real>&own = values_[point], &twin = values_[point + (axis.length - length) * stride];
      own = problem_.is_inverse() ? own / Real{2} : own + twin;
      if (problem_.is_inverse() && &axis != problem_.halved()) twin = own;  // else its weight stands for that
    }
  }
}

template <class Real>
auto Reference<Real>::result(size_t entry) -> const Values& {
  std::fill(values_.begin(), values_.end(), 0);
  const auto read = [&](Role role, const Element& at) {
    return std::complex<Real>(arrays_.at(role).read(at.index));
  };
  const auto load = [&, &in = arrays_.at(input)](const Element& at) {
    const std::complex<Real> value(in.read(at.index));
    if (at.kept) values_[at.point] = problem_.is_c2r() ? value * weight(at.point) : value;
  };
  inputs_.for_each(load, entry);
  const auto taper = [&](const Element& at) { values_[at.point] *= at.kept ? read(input_factor, at) : 0; };
  if (problem_.has(input_factor)) input_factors_.for_each(taper, entry);
  if (problem_.is_inverse()) split_or_join_nyquist();
  for (const auto& transform : transforms_) transform();
  if (!problem_.is_inverse()) split_or_join_nyquist();
  if (!problem_.convolves()) return values_;

  energy_ = {};
  const auto add_term = [&](const Element& at) {
    const Real term = read(weights, at).real() * std::norm(values_[at.point]) * weight(at.point);
    energy_ = {energy_.sum + term, energy_.magnitudes + std::abs(term)};
  };
  if (problem_.has_energy) weights_.for_each(add_term, entry);

  const bool correlates =
      problem_.kind == wavefft_kind_complex_correlation || problem_.kind == wavefft_kind_real_correlation;
  std::fill(product_.begin(), product_.end(), 0);
  const auto multiply = [&](const Element& at) {
    const std::complex<Real> factor = read(spectrum, at);
    product_[at.point] = values_[at.point] * (correlates ? std::conj(factor) : factor) * weight(at.point);
  };
  frequencies_.for_each(multiply, entry);
  for (const auto& inverse : inverses_) inverse();
  return product_;
}

template class Reference<double>;
template class Reference<long double>;

}  // namespace wavefft::client
