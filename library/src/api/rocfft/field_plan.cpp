// A plan for a description that has fields or a communicator.
#include "api/rocfft/handles.h"

namespace wavefft {
namespace {

class PlanWithFields final : public rocfft_plan_t {
 public:
  PlanWithFields(std::unique_ptr<distributed::Communicator> communicator,
                 const std::function<distributed::Request()>& request)
      : plan_(std::move(communicator), request) {
    log_plan("", plan_);
  }

  [[nodiscard]] size_t work_bytes() const override { return plan_.work_bytes(); }
  [[nodiscard]] std::string text() const override { return plan_.text(); }
  void execute(void* const* in, void* const* out, const rocfft_execution_info_t& info) const override {
    plan_.execute(in, out, info.loans, info, info.timers);
  }

 private:
  distributed::FieldPlan plan_;
};

}  // namespace

rocfft_plan new_field_plan(const rocfft_plan_description_t& description,
                           const std::function<DescribedProblem()>& check_arguments) {
  const bool has_ranks = description.mpi_comm != nullptr;
  const auto request = [&] {
    const auto [problem, parameters] = check_arguments();
    const distributed::GivenFields given{description.in.fields, description.out.fields, has_ranks};
    return distributed::Request{distribution_of(problem, given), parameters,
                                options_in_force(description.planning)};
  };
  return new PlanWithFields(has_ranks ? distributed::mpi_communicator(description.mpi_comm.get())
                                      : std::make_unique<distributed::Communicator>(),
                            request);
}

}  // namespace wavefft
