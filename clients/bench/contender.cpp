#include "bench/contender.h"

#include <algorithm>
#include <exception>

namespace wavefft::bench {
namespace {

using client::require_success;
using client::Transform;

class Wavefft : public Contender {
 public:
  explicit Wavefft(const Transform& transform) : Contender(transform), plan_(transform) {}

  [[nodiscard]] std::string name() const override { return "wavefft"; }
  [[nodiscard]] size_t work_bytes() const override { return plan_.work_bytes(); }

  void print() const override {
    if (plan_.fft() != nullptr) require_success(rocfft_plan_get_print(plan_.fft()));
  }

  Action bind(const Operands& operands) override {
    if (work_bytes() != 0) {
      require_success(rocfft_execution_info_set_work_buffer(info_.get(), operands.work, work_bytes()));
    }
    return [this, operands] { plan_.execute(operands.in_buffers, operands.out_buffers, info_.get()); };
  }

 private:
  client::PlanHandle plan_;
  client::ExecutionInfo info_ = client::make_execution_info();
};

std::unique_ptr<Contender> plan_platform_library(const Transform& transform, int threads) {
#ifndef WAVEFFT_GPU_NONE
  if (client::uses_gpu()) return plan_gpu_peer(transform);
#endif
  constexpr size_t points_per_thread = 32768;  // fewer do not repay waking it
  const size_t useful = 1 + transform.points() * transform.batch / points_per_thread;
  return plan_fftw(transform, static_cast<int>(std::min<size_t>(threads, useful)));
}

}  // namespace

std::unique_ptr<Contender> plan_wavefft(const Transform& transform) {
  return std::make_unique<Wavefft>(transform);
}

std::unique_ptr<Contender> plan_peer(const Transform& transform, int threads) {
  Transform same = transform;
  same.scale = 1;  // applied in the comparison, as most peers have none
  Transform packed = same;
  packed.in = packed.out = {};
  packed.in_place = packed.misalign = false;
  Transform single = packed;
  if (single.precision == rocfft_precision_half) single.precision = rocfft_precision_single;

  std::exception_ptr refusal;
  for (const Transform& variant : {same, packed, single}) {
    try {
      return plan_platform_library(variant, threads);
    } catch (const std::runtime_error&) {
      if (!refusal) refusal = std::current_exception();
    }
  }
  std::rethrow_exception(refusal);
}

bool has_plain_buffers(const Transform& transform) {
  return !transform.misalign && !transform.in.planar && !transform.out.planar &&
         transform.in.offsets[0] == 0 && transform.out.offsets[0] == 0;
}

#ifdef WAVEFFT_NO_FFTW
std::unique_ptr<Contender> plan_fftw(const client::Transform& /*transform*/, int /*threads*/) {
  throw std::runtime_error("the benchmark was built without FFTW");
}
#endif

}  // namespace wavefft::bench
