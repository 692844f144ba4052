// FFTW, on host memory.
#include <fftw3.h>

#include <mutex>
#include <type_traits>

#include "bench/contender.h"

namespace wavefft::bench {
namespace {

using namespace client;

constexpr double planning_seconds = 0.5;

// Only executing is safe on several threads.
std::mutex planner_mutex;

// The function of this precision.
#define WAVEFFT_FFTW(name) (std::get < is_double ? 0 : 1 > (std::make_pair(fftw_##name, fftwf_##name)))

template <class Real>
class Fftw : public Contender {
  static constexpr bool is_double = std::is_same_v<Real, double>;
  using Complex = Real[2];

 public:
  Fftw(const Case& problem, int threads) : Contender(problem, "FFTW") {
    const Array in = array_of(problem, input), out = array_of(problem, output);
    const auto axis = [](size_t length, size_t in_stride, size_t out_stride) {
      return fftw_iodim64{static_cast<ptrdiff_t>(length), static_cast<ptrdiff_t>(in_stride),
                          static_cast<ptrdiff_t>(out_stride)};
    };
    std::vector<fftw_iodim64> axes;
    for (size_t i = problem.lengths().size(); i-- > 0;)
      axes.push_back(axis(problem.lengths()[i], in.strides[i], out.strides[i]));
    const fftw_iodim64 batch = axis(problem.batch(), in.distance, out.distance);
    const int rank = static_cast<int>(axes.size());

    const std::lock_guard lock(planner_mutex);
    // Measuring overwrites its arrays, so it has its own.
    using Scratch = std::unique_ptr<void, decltype(&fftw_free)>;
    const Scratch first(fftw_malloc(problem.buffer_bytes(input)), fftw_free);
    const Scratch second(fftw_malloc(problem.buffer_bytes(output)), fftw_free);
    if (!first || !second) throw std::runtime_error("no memory for FFTW");
    void* const from = first.get();
    void* const to = problem.in_place ? from : second.get();

    WAVEFFT_FFTW(init_threads)();
    WAVEFFT_FFTW(plan_with_nthreads)(threads);
    WAVEFFT_FFTW(set_timelimit)(planning_seconds);
    if (problem.is_r2c()) {
      plan_ = WAVEFFT_FFTW(plan_guru64_dft_r2c)(rank, axes.data(), 1, &batch, real(from), complex(to),
                                                FFTW_MEASURE);
    } else if (problem.is_c2r()) {
      plan_ = WAVEFFT_FFTW(plan_guru64_dft_c2r)(rank, axes.data(), 1, &batch, complex(from), real(to),
                                                FFTW_MEASURE);
    } else {
      const int sign = problem.kind == wavefft_kind_complex_forward ? FFTW_FORWARD : FFTW_BACKWARD;
      plan_ = WAVEFFT_FFTW(plan_guru64_dft)(rank, axes.data(), 1, &batch, complex(from), complex(to), sign,
                                            FFTW_MEASURE);
    }
    if (plan_ == nullptr) throw std::runtime_error("FFTW has no plan for this layout");
  }

  ~Fftw() override {
    const std::lock_guard lock(planner_mutex);
    WAVEFFT_FFTW(destroy_plan)(plan_);
  }

  Action bind(const Buffers& buffers) override {
    return [this, from = buffers.in[0], to = buffers.out[0]] {
      switch (problem().kind) {
        case wavefft_kind_real_forward: return WAVEFFT_FFTW(execute_dft_r2c)(plan_, real(from), complex(to));
        case wavefft_kind_real_inverse: return WAVEFFT_FFTW(execute_dft_c2r)(plan_, complex(from), real(to));
        default: return WAVEFFT_FFTW(execute_dft)(plan_, complex(from), complex(to));
      }
    };
  }

 private:
  static Real* real(void* memory) { return static_cast<Real*>(memory); }
  static Complex* complex(void* memory) { return static_cast<Complex*>(memory); }

  std::conditional_t<is_double, fftw_plan, fftwf_plan> plan_ = nullptr;
};

}  // namespace

std::unique_ptr<Contender> plan_fftw(const Case& problem, int threads) {
  if (problem.is_transpose() || problem.format == Format::f16 || !has_plain_buffers(problem)) {
    throw std::runtime_error("FFTW is run only on aligned, interleaved FFTs in single or double precision");
  }
  if (problem.format == Format::f64) return std::make_unique<Fftw<double>>(problem, threads);
  return std::make_unique<Fftw<float>>(problem, threads);
}

}  // namespace wavefft::bench
