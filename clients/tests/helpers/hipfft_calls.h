// Calls of hipFFT on the checker's buffers.
#pragma once

#include <stdexcept>

#include "cases/checker/check.h"
#include "hipfft/hipfftXt.h"
#include "support/lifetime.h"

namespace wavefft::client {

inline void require_success(hipfftResult result) {
  if (result != HIPFFT_SUCCESS) throw std::runtime_error(wavefft_last_error());
}

class Hipfft : NotCopied {
 public:
  Hipfft() { require_success(hipfftCreate(&handle_)); }
  // For the calls that create the handle themselves.
  template <class Plan, class... Arguments>
  explicit Hipfft(Plan plan, Arguments... arguments) {
    require_success(plan(&handle_, arguments...));
  }
  ~Hipfft() { hipfftDestroy(handle_); }

  [[nodiscard]] hipfftHandle get() const { return handle_; }
  operator hipfftHandle() const { return handle_; }

 private:
  hipfftHandle handle_ = nullptr;
};

inline hipfftType hipfft_type(const Case& problem) {
  const bool is_double = problem.format == Format::f64;
  if (problem.is_r2c()) return is_double ? HIPFFT_D2Z : HIPFFT_R2C;
  if (problem.is_c2r()) return is_double ? HIPFFT_Z2D : HIPFFT_C2R;
  return is_double ? HIPFFT_Z2Z : HIPFFT_C2C;
}

inline int hipfft_direction(const Case& problem) {
  return problem.is_inverse() ? HIPFFT_BACKWARD : HIPFFT_FORWARD;
}

// Through the function of the transform's own type.
inline hipfftResult typed_exec(hipfftHandle plan, const Case& problem, void* in, void* out) {
  using C = hipfftComplex*;
  using Z = hipfftDoubleComplex*;
  switch (hipfft_type(problem)) {
    case HIPFFT_R2C: return hipfftExecR2C(plan, static_cast<float*>(in), static_cast<C>(out));
    case HIPFFT_C2R: return hipfftExecC2R(plan, static_cast<C>(in), static_cast<float*>(out));
    case HIPFFT_D2Z: return hipfftExecD2Z(plan, static_cast<double*>(in), static_cast<Z>(out));
    case HIPFFT_Z2D: return hipfftExecZ2D(plan, static_cast<Z>(in), static_cast<double*>(out));
    case HIPFFT_Z2Z:
      return hipfftExecZ2Z(plan, static_cast<Z>(in), static_cast<Z>(out), hipfft_direction(problem));
    default: return hipfftExecC2C(plan, static_cast<C>(in), static_cast<C>(out), hipfft_direction(problem));
  }
}

// Whether the handle computes the transform that a line spells out, with its lengths and strides fastest
// first.
inline testing::AssertionResult computes(hipfftHandle plan, const Case& problem) {
  return passes(problem, [&] {
    const Trial trial(problem);
    require_success(typed_exec(plan, problem, trial.in()[0], trial.out()[0]));
    trial.verify();
  });
}

}  // namespace wavefft::client
