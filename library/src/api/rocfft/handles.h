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
  std::optional<wavefft::Precision> exchange;

  [[nodiscard]] bool is_distributed() const { return mpi_comm || !in.fields.empty() || !out.fields.empty(); }
};

struct rocfft_execution_info_t : wavefft::distributed::FieldOptions {};

struct rocfft_plan_t {
  virtual ~rocfft_plan_t() = default;
  [[nodiscard]] virtual size_t work_bytes() const = 0;
  [[nodiscard]] virtual std::string text() const = 0;
  virtual void execute(const wavefft::distributed::Call& call) const = 0;
  // `check` throws if the other arguments are bad.
  [[nodiscard]] virtual std::unique_ptr<wavefft::Started> start(const wavefft::distributed::Call& call,
                                                                const std::function<void()>& check) const = 0;
  [[nodiscard]] virtual const wavefft::distributed::FieldPlan* over_fields() const { return nullptr; }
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
  void execute(const distributed::Call& call) const override {
    executable_->execute(call.in, call.out, loan(call), call.options);
  }
  [[nodiscard]] std::unique_ptr<Started> start(const distributed::Call& call,
                                               const std::function<void()>& check) const override {
    check();
    auto enqueued = std::make_unique<Enqueued>();
    enqueued->add(executable_->device(), loan(call).stream);
    execute(call);
    enqueued->mark_end();
    return enqueued;
  }

 private:
  [[nodiscard]] Loan loan(const distributed::Call& call) const {
    return call.options.loans.on(executable_->device().ordinal());
  }

  std::string parameters_;
  std::unique_ptr<const Executable> executable_;
};

// What the setters of wavefft.h describe. It has yet to be validated.
Problem to_problem(const wavefft_problem_t& request);

// Collective, if there is a communicator. `request` makes all the checks that could fail on one rank alone.
rocfft_plan new_field_plan(const std::shared_ptr<const void>& mpi_comm,
                           const std::function<distributed::Request()>& request);
distributed::Request field_request(const DescribedProblem& described, const distributed::GivenFields& fields,
                                   const GivenOptions& options);

}  // namespace wavefft
