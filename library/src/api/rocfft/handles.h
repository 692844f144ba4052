// What the handles of rocfft.h point to.
#pragma once

#include <array>
#include <vector>

#include "api/common/log.h"
#include "api/common/problem_text.h"
#include "distributed/execution/field_plan.h"
#include "distributed/planning/given_fields.h"
#include "engine/engine.h"

namespace wavefft {

inline Precision precision_of(rocfft_precision precision) {
  return std::array{Precision::f32, Precision::f64, Precision::f16}.at(precision);
}

// These two take a rocfft_array_type that need not have been checked.
constexpr Storage storage_of(int array_type) {
  switch (array_type) {
    case rocfft_array_type_real: return Storage::real;
    case rocfft_array_type_complex_planar:
    case rocfft_array_type_hermitian_planar: return Storage::planar;
    default: return Storage::interleaved;
  }
}

constexpr size_t offset_count(int array_type) { return storage_of(array_type) == Storage::planar ? 2 : 1; }

}  // namespace wavefft

// These three hold what the caller gave, unchecked: planning checks it.
struct rocfft_brick_t : wavefft::distributed::GivenBrick {};

struct rocfft_field_t {
  wavefft::distributed::GivenField bricks;
};

struct rocfft_plan_description_t {
  struct Layout {
    int array_type = rocfft_array_type_unset;
    std::array<size_t, 2> offsets{};
    size_t stride_count = 0;
    std::vector<size_t> strides;  // the first three at most; none for the default
    size_t distance = 0;          // 0 for the default
    std::vector<wavefft::distributed::GivenField> fields;

    [[nodiscard]] std::vector<size_t> used_offsets() const {
      return {offsets.begin(), offsets.begin() + wavefft::offset_count(array_type)};
    }
  };

  Layout in, out;
  double scale = 1;
  wavefft::GivenOptions planning;
  std::shared_ptr<const void> mpi_comm;

  [[nodiscard]] bool is_distributed() const { return mpi_comm || !in.fields.empty() || !out.fields.empty(); }
};

struct rocfft_execution_info_t : wavefft::ExecutionOptions {
  wavefft::Loans loans;
  wavefft::distributed::Timers timers{};
};

struct rocfft_plan_t {
  virtual ~rocfft_plan_t() = default;
  [[nodiscard]] virtual size_t work_bytes() const = 0;
  [[nodiscard]] virtual std::string text() const = 0;
  virtual void execute(void* const* in, void* const* out, const rocfft_execution_info_t& info) const = 0;
};

namespace wavefft {

class LocalPlan final : public rocfft_plan_t {
 public:
  LocalPlan(DescribedProblem given, const GivenOptions& options)
      : parameters_(std::move(given.parameters)),
        executable_(built(scheduled(given.problem, current_device(), options_in_force(options)))) {
    log_plan(parameters_, *executable_);
  }

  [[nodiscard]] size_t work_bytes() const override { return executable_->work_bytes(); }
  [[nodiscard]] std::string text() const override { return parameters_ + executable_->text(); }
  void execute(void* const* in, void* const* out, const rocfft_execution_info_t& info) const override {
    executable_->execute(in, out, info.loans.on(executable_->device().ordinal()), info);
  }

 private:
  std::string parameters_;
  std::unique_ptr<const Executable> executable_;
};

// What the setters of wavefft.h describe. It has yet to be validated.
Problem to_problem(const wavefft_problem_t& request);

// Collective, if the description has a communicator. `check_arguments` checks rocfft_plan_create's; a side
// that has a field keeps the default layout in the problem that it gives.
rocfft_plan new_field_plan(const rocfft_plan_description_t& description,
                           const std::function<DescribedProblem()>& check_arguments);

}  // namespace wavefft
