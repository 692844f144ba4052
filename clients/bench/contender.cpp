#include "bench/contender.h"

#include <algorithm>
#include <exception>

#include "cases/text.h"

namespace wavefft::bench {
namespace {

using namespace client;

class Wavefft : public Contender {
 public:
  Wavefft(const Case& problem, std::string name) : Contender(problem, std::move(name)), plan_(problem) {
    work_bytes_ = plan_.work_bytes();
  }

  void print() const override {
    if (plan_.fft() != nullptr) require_success(rocfft_plan_get_print(plan_.fft()));
  }

  Action bind(const Buffers& buffers) override {
    if (work_bytes() != 0) info_.set_work_buffer(buffers.work, work_bytes());
    set_arrays(problem(), buffers.arrays, buffers.energies, info_);
    return [this, buffers] { plan_.execute(buffers.in, buffers.out, info_.get()); };
  }

 private:
  PlanHandle plan_;
  execution_info info_;
};

// A convolution by the back end's library: a forward FFT, a product kernel and an inverse FFT.
class ThreeSteps : public Contender {
 public:
  ThreeSteps(const Case& convolution, const Case& forward, int threads)
      : Contender(convolution, ""),
        forward_(plan_peer(forward, threads)),
        // The product kernel may touch the bytes up to the next multiple of 16.
        between_bytes_((forward.buffer_bytes(output) / 4096 + 1) * 4096) {
    Case inverse = forward;
    inverse.kind = forward.is_r2c() ? wavefft_kind_real_inverse : wavefft_kind_complex_inverse;
    inverse_ = plan_peer(resolved(inverse), threads);
    name_ = forward_->name() + " in three steps";
    work_bytes_ = between_bytes_ + std::max(forward_->work_bytes(), inverse_->work_bytes());
  }

  Action bind(const Buffers& buffers) override {
    const Planes between{buffers.work};
    void* const work = static_cast<char*>(buffers.work) + between_bytes_;
    return [first = forward_->bind({buffers.in, between, work}),
            frequencies = device_array(forward_->problem(), output, between),
            factors = buffers.arrays[spectrum], last = inverse_->bind({between, buffers.out, work})] {
      first();
      multiply(frequencies, factors);
      last();
    };
  }

 private:
  std::unique_ptr<Contender> forward_, inverse_;
  size_t between_bytes_;
};

std::unique_ptr<Contender> plan_extended_peer(Case problem, int threads) {
  if (const auto forward = forward_step(problem))
    return std::make_unique<ThreeSteps>(problem, *forward, threads);
  if (!problem.has_windows() || problem.is_operator()) return nullptr;
  for (Dimension& dimension : problem.dimensions) dimension.windows = {};
  for (const Role side : {input, output}) pack(problem, side, natural_order(problem.dimensions.size()));
  return std::make_unique<Wavefft>(problem, "the full grid");
}

std::unique_ptr<Contender> plan_platform_library(const Case& problem, int threads) {
#ifndef WAVEFFT_GPU_NONE
  if (uses_gpu()) return plan_gpu_peer(problem);
#endif
  constexpr size_t points_per_thread = 32768;  // fewer do not repay waking it
  const size_t useful = 1 + problem.points() * problem.batch() / points_per_thread;
  return plan_fftw(problem, static_cast<int>(std::min<size_t>(threads, useful)));
}

}  // namespace

std::unique_ptr<Contender> plan_wavefft(const Case& problem) {
  return std::make_unique<Wavefft>(problem, "wavefft");
}

std::unique_ptr<Contender> plan_peer(const Case& problem, int threads) {
  if (problem.extended) return plan_extended_peer(problem, threads);
  Case same = problem;
  same.scale = 1;  // applied in the comparison, as most peers have none
  Case packed = same;
  packed.in = packed.out = {{}, 0, {}, false, problem.in.real};
  packed.in_place = packed.misalign = false;
  Case single = packed;
  single.format = std::max(single.format, Format::f32);

  std::exception_ptr refusal;
  for (const Case& variant : {same, packed, single}) {
    try {
      return plan_platform_library(resolved(variant), threads);
    } catch (const std::runtime_error&) {
      if (!refusal) refusal = std::current_exception();
    }
  }
  std::rethrow_exception(refusal);
}

std::optional<Case> forward_step(const Case& problem) {
  const std::vector<size_t> lengths = problem.lengths();
  if (!problem.convolves() || problem.format < Format::f32 || lengths.size() > 3) return std::nullopt;
  const bool is_real = problem.is_real(input);
  std::string plain = std::string(is_real ? "real-convolve" : "convolve") +
                      (problem.format == Format::f64 ? " f64 op" : " f32 op");
  for (const size_t length : lengths) plain += " " + std::to_string(length);
  if (problem.batch() > 1) plain += " loop:" + std::to_string(problem.batch());
  if (lengths.empty() || to_line(parse_case(plain)) != to_line(problem)) return std::nullopt;
  Case forward;
  forward.kind = is_real ? wavefft_kind_real_forward : wavefft_kind_complex_forward;
  forward.format = problem.format;
  return reshaped(forward, lengths, problem.batch());
}

bool has_plain_buffers(const Case& problem) {
  return !problem.misalign && !problem.in.planar && !problem.out.planar && problem.in.offsets[0] == 0 &&
         problem.out.offsets[0] == 0;
}

#ifdef WAVEFFT_NO_FFTW
std::unique_ptr<Contender> plan_fftw(const Case& /*problem*/, int /*threads*/) {
  throw std::runtime_error("the benchmark was built without FFTW");
}
#endif

}  // namespace wavefft::bench
