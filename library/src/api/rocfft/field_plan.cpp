// A plan that has fields or a communicator.
#include "api/rocfft/handles.h"

namespace wavefft {
namespace {

class PlanWithFields final : public rocfft_plan_t {
 public:
  PlanWithFields(std::unique_ptr<distributed::Communicator> communicator,
                 const std::function<distributed::Request()>& request)
      : plan_(std::make_shared<distributed::FieldPlan>(std::move(communicator), request)) {
    log_plan("", *plan_);
  }

  [[nodiscard]] size_t work_bytes() const override { return plan_->work_bytes(); }
  [[nodiscard]] std::string text() const override { return plan_->text(); }
  void execute(const distributed::Call& call) const override { plan_->execute(call); }
  [[nodiscard]] std::unique_ptr<Started> start(const distributed::Call& call,
                                               const std::function<void()>& check) const override {
    return plan_->start(call, check);
  }
  [[nodiscard]] const distributed::FieldPlan* over_fields() const override { return plan_.get(); }

 private:
  std::shared_ptr<const distributed::FieldPlan> plan_;
};

}  // namespace

rocfft_plan new_field_plan(const std::shared_ptr<const void>& mpi_comm,
                           const std::function<distributed::Request()>& request) {
  return new PlanWithFields(distributed::communicator_of(mpi_comm), request);
}

distributed::Request field_request(const DescribedProblem& described, const distributed::GivenFields& fields,
                                   const GivenOptions& options) {
  const std::string exchange =
      fields.exchange ? concat("exchange format: ", precision_name(*fields.exchange), '\n') : "";
  return {distribution_of(described.problem, fields), described.parameters + exchange,
          options_in_force(options), fields.has_ranks};
}

}  // namespace wavefft
