#include "api/hipfft/local_plan.h"

#include "api/common/bench_line.h"
#include "api/common/problem_text.h"

namespace wavefft {
namespace {

std::vector<ScheduledProblem> schedules_of(const std::vector<Problem>& variants, Device& device) {
  return mapped(variants, [&](const Problem& one) { return scheduled(one, device, options_in_force()); });
}

size_t most_work_bytes(const std::vector<ScheduledProblem>& schedules) {
  size_t most = 0;
  for (const ScheduledProblem& one : schedules) most = std::max(most, one.schedule.work_bytes);
  return most;
}

}  // namespace

HipfftLocalPlan::HipfftLocalPlan(const HipfftRequest& request, double scale, Device& device, bool allocates)
    : device_(device) {
  const std::vector<Problem> problems = variants_of(request, scale);
  for (const Problem& problem : problems) log_bench_line(problem);
  const std::vector<ScheduledProblem> schedules = schedules_of(problems, device);
  work_bytes_ = most_work_bytes(schedules);
  if (allocates && work_bytes_ != 0) area_ = std::make_unique<WorkArea>(device, owned(device, work_bytes_));
  variants_ = built(schedules);
  for (size_t i = 0; i < problems.size(); ++i)
    log_plan(parameters_text("hipFFT", problems[i]), *variants_[i]);
}

size_t HipfftLocalPlan::work_bytes_of(const HipfftRequest& request, Device& device) {
  return most_work_bytes(schedules_of(variants_of(request, 1), device));
}

void HipfftLocalPlan::lend_work_area(void* area) {
  if (work_bytes_ == 0 || area == nullptr) return area_.reset();
  if (!area_) area_ = std::make_unique<WorkArea>(device_);
  area_->replace(std::shared_ptr<void>(std::shared_ptr<void>(), area));
}

void HipfftLocalPlan::set_callbacks(const ExecutionOptions& callbacks) {
  size_t bytes = 0;
  for (const auto& variant : variants_) bytes = std::max(bytes, variant->variant_for(callbacks).work_bytes());
  larger_area_ = bytes > work_bytes_ ? std::make_unique<WorkArea>(device_, owned(device_, bytes)) : nullptr;
  larger_bytes_ = bytes;
  callbacks_ = callbacks;
}

void HipfftLocalPlan::execute(bool forward, void* in, void* out, Stream stream) const {
  if (variants_.empty()) return;
  const auto variant = find_if(variants_, [&](const auto& one) {
    return is_forward(one->problem().kind) == forward && one->problem().in_place == (in == out);
  });
  require(variant != variants_.end(), Fault::handle, "the plan's layout does not allow a transform in place");
  const Executable& executable = **variant;
  Loan loan{nullptr, 0, stream};
  WorkArea* const area = (larger_area_ ? larger_area_ : area_).get();
  if (area == nullptr || executable.variant_for(callbacks_).work_bytes() == 0)
    return executable.execute(&in, &out, loan, callbacks_);
  area->use(stream, device_.queue(stream), [&](void* work) {
    loan.set_work_buffer(work, larger_area_ ? larger_bytes_ : work_bytes_);
    executable.execute(&in, &out, loan, callbacks_);
  });
}

}  // namespace wavefft
