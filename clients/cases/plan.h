// Plans of cases, made through the public C interfaces.
#pragma once

#include <array>
#include <memory>

#include "cases/case.h"
#include "common/status.h"
#include "wavefft/wavefft.hpp"

namespace wavefft::client {

// The pointers of one side, as a plan takes them. The second is null unless the side is planar.
using Planes = std::array<void*, 2>;

struct DestroyHandle {
  void operator()(rocfft_plan plan) const { rocfft_plan_destroy(plan); }
  void operator()(rocfft_plan_description description) const { rocfft_plan_description_destroy(description); }
  void operator()(rocfft_transpose_plan plan) const { rocfft_transpose_plan_destroy(plan); }
};
using Description = std::unique_ptr<rocfft_plan_description_t, DestroyHandle>;
using FftPlan = std::unique_ptr<rocfft_plan_t, DestroyHandle>;

// For an extended case.
wavefft::problem describe(const Case& problem);
// By role, of which the sides' are not used.
using ArrayPointers = std::array<void*, all_roles.size()>;
void set_arrays(const Case& problem, const ArrayPointers& arrays, double* energies, execution_info& info);
// For an FFT that is not extended. It passes on only what was written, so the library's defaults are tested.
Description rocfft_description(const Case& problem);
rocfft_status try_plan(const Case& problem, rocfft_plan_description description, FftPlan& plan);

class PlanHandle {
 public:
  explicit PlanHandle(const Case& problem);
  explicit PlanHandle(FftPlan plan) : fft_(std::move(plan)) {}

  [[nodiscard]] rocfft_plan fft() const { return fft_.get(); }  // null for a transpose
  [[nodiscard]] size_t work_bytes() const;
  // A transpose ignores `info`, and waits for the device. Any other plan is only enqueued.
  void execute(Planes in, Planes out, rocfft_execution_info info = nullptr) const;

 private:
  FftPlan fft_;
  std::unique_ptr<rocfft_transpose_plan_t, DestroyHandle> transpose_;
};

}  // namespace wavefft::client
