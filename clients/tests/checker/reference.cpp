#include "checker/reference.h"

#include <fftw3.h>

#include <functional>
#include <mutex>
#include <numeric>
#include <stdexcept>
#include <utility>

namespace wavefft::client {
namespace {

std::mutex planner_mutex;  // of FFTW's functions, only execution is thread-safe
// With fewer algorithms to weigh, FFTW plans several times as fast, and planning holds up every thread.
constexpr unsigned flags = FFTW_ESTIMATE | FFTW_NO_SIMD | FFTW_NO_BUFFERING | FFTW_NO_INDIRECT_OP;

template <class Real>
struct Fftw;

template <>
struct Fftw<double> {
  using Plan = fftw_plan;
  static constexpr auto plan = fftw_plan_dft;
  static constexpr auto execute = fftw_execute;
  static constexpr auto destroy = fftw_destroy_plan;
};

template <>
struct Fftw<long double> {
  using Plan = fftwl_plan;
  static constexpr auto plan = fftwl_plan_dft;
  static constexpr auto execute = fftwl_execute;
  static constexpr auto destroy = fftwl_destroy_plan;
};

}  // namespace

template <class Real>
ReferenceFft<Real>::ReferenceFft(const std::vector<size_t>& lengths, bool inverse)
    : values_(std::accumulate(lengths.begin(), lengths.end(), size_t{1}, std::multiplies<>())) {
  const std::vector<int> slowest_first(lengths.rbegin(), lengths.rend());
  auto* const data = reinterpret_cast<Real(*)[2]>(values_.data());
  std::unique_lock lock(planner_mutex);
  auto* const plan = Fftw<Real>::plan(static_cast<int>(lengths.size()), slowest_first.data(), data, data,
                                      inverse ? FFTW_BACKWARD : FFTW_FORWARD, flags);
  if (plan == nullptr) throw std::runtime_error("FFTW has no plan for the reference");
  lock.unlock();
  plan_ = {plan, [](typename Fftw<Real>::Plan finished) {
             const std::lock_guard destroying(planner_mutex);
             Fftw<Real>::destroy(finished);
           }};
}

template <class Real>
void ReferenceFft<Real>::execute() {
  Fftw<Real>::execute(static_cast<typename Fftw<Real>::Plan>(plan_.get()));
}

void transform_each_axis(std::vector<std::complex<long double>>& values,
                         const std::vector<Dimension>& dimensions, bool inverse) {
  constexpr std::array kinds{FFTW_REDFT00, FFTW_REDFT10, FFTW_REDFT01, FFTW_REDFT11,
                             FFTW_RODFT00, FFTW_RODFT10, FFTW_RODFT01, FFTW_RODFT11};
  auto* const pairs = reinterpret_cast<fftwl_complex*>(values.data());
  ptrdiff_t inner = 1;
  for (const Dimension& dimension : dimensions) {
    const auto length = static_cast<ptrdiff_t>(dimension.length);
    const bool fourier = dimension.transform == wavefft_transform_fourier;
    const ptrdiff_t stride = std::exchange(inner, inner * length) * (fourier ? 1 : 2);
    if (dimension.is_loop) continue;
    const fftwl_iodim64 axis{length, stride, stride};
    const std::array<fftwl_iodim64, 2> loops{
        {{stride, 1, 1}, {static_cast<ptrdiff_t>(values.size()) / inner, stride * length, stride * length}}};
    std::unique_lock lock(planner_mutex);
    const fftwl_plan plan = fourier
                                ? fftwl_plan_guru64_dft(1, &axis, 2, loops.data(), pairs, pairs,
                                                        inverse ? FFTW_BACKWARD : FFTW_FORWARD, FFTW_ESTIMATE)
                                : fftwl_plan_guru64_r2r(1, &axis, 2, loops.data(), *pairs, *pairs,
                                                        &kinds.at(dimension.transform - 1), FFTW_ESTIMATE);
    if (plan == nullptr) throw std::runtime_error("FFTW has no plan for the reference");
    lock.unlock();
    fftwl_execute(plan);
    lock.lock();
    fftwl_destroy_plan(plan);
  }
}

template class ReferenceFft<double>;
template class ReferenceFft<long double>;

}  // namespace wavefft::client
