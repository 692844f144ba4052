#include "api/hipfft/handle.h"

#include <algorithm>

#include "support/environment.h"

using namespace wavefft;

namespace {

// A hipFFT program has no call that opens the logs, or that closes them.
void open_logs_for_good() {
  static std::once_flag opened;
  if (!variable("ROCFFT_LAYER").empty()) std::call_once(opened, open_logs);
}

std::vector<ScheduledProblem> schedules_of(const std::vector<DescribedProblem>& variants) {
  return mapped(variants,
                [](auto& one) { return scheduled(one.problem, current_device(), options_in_force()); });
}

size_t most_work_bytes(const std::vector<ScheduledProblem>& schedules) {
  size_t most = 0;
  for (const ScheduledProblem& one : schedules) most = std::max(most, one.schedule.work_bytes);
  return most;
}

}  // namespace

template <>
hipfftResult wavefft::status_of(Fault fault) {
  switch (fault) {
    case Fault::argument:
    case Fault::work_buffer: return HIPFFT_INVALID_VALUE;
    case Fault::dimensions: return HIPFFT_INVALID_SIZE;
    case Fault::array_type:
    case Fault::strides:
    case Fault::distance:
    case Fault::offset: return HIPFFT_PARSE_ERROR;
    case Fault::unsupported: return HIPFFT_NOT_IMPLEMENTED;
    case Fault::memory: return HIPFFT_ALLOC_FAILED;
    case Fault::handle: return HIPFFT_INVALID_PLAN;
    case Fault::execution: return HIPFFT_EXEC_FAILED;
    default: return HIPFFT_INTERNAL_ERROR;
  }
}

void wavefft::estimate(const HipfftRequest& request, size_t* work_size) {
  not_null(work_size, "workSize");
  *work_size = most_work_bytes(schedules_of(variants_of(request, 1)));
}

hipfftHandle_t& hipfftHandle_t::any(hipfftHandle plan) { return *not_null(plan, "plan", Fault::handle); }

hipfftHandle_t& hipfftHandle_t::blank(hipfftHandle plan) {
  require(!any(plan).is_planned(), Fault::handle, "the handle already has a plan");
  return *plan;
}

hipfftHandle_t& hipfftHandle_t::planned(hipfftHandle plan) {
  require(any(plan).is_planned(), Fault::handle, "the handle has no plan yet");
  return *plan;
}

void hipfftHandle_t::plan(const HipfftRequest& request, size_t* work_size) {
  open_logs_for_good();
  const std::vector<DescribedProblem> variants = variants_of(request, scale);
  const std::vector<ScheduledProblem> schedules = schedules_of(variants);
  const size_t bytes = most_work_bytes(schedules);
  Device& device = current_device();
  auto area = allocates && bytes != 0 ? std::make_unique<WorkArea>(device, owned(device, bytes)) : nullptr;
  auto made = built(schedules);
  for (size_t i = 0; i < made.size(); ++i) log_plan(variants[i].parameters, *made[i]);

  type_ = request.type;
  variants_ = std::move(made);
  work_bytes_ = bytes;
  area_ = std::move(area);
  if (work_size != nullptr) *work_size = bytes;
}

void hipfftHandle_t::lend_work_area(void* area) {
  if (work_bytes_ == 0) return;
  const std::shared_ptr<void> borrowed(std::shared_ptr<void>(), not_null(area, "workArea"));
  if (!area_) area_ = std::make_unique<WorkArea>(variants_[0]->device());
  area_->replace(borrowed);
}

void hipfftHandle_t::set_callback(bool is_store, Callback callback) {
  ExecutionOptions changed = options_;
  (is_store ? changed.store : changed.load) = callback;
  size_t bytes = 0;
  for (const auto& variant : variants_) bytes = std::max(bytes, variant->variant_for(changed).work_bytes());
  Device& device = variants_[0]->device();
  larger_area_ = bytes > work_bytes_ ? std::make_unique<WorkArea>(device, owned(device, bytes)) : nullptr;
  larger_bytes_ = bytes;
  options_ = changed;
}

void hipfftHandle_t::execute(const HipfftType& type, void* in, void* out, int direction) const {
  require(direction == HIPFFT_FORWARD || direction == HIPFFT_BACKWARD, Fault::argument, "direction is ",
          direction, ", but must be -1 or 1");
  not_null(in, "the input");
  not_null(out, "the output");
  require(type == type_, Fault::handle, "the handle was planned for another kind or precision");
  const bool forward = direction == HIPFFT_FORWARD, in_place = in == out;
  const auto variant = find_if(variants_, [&](const auto& one) {
    return is_forward(one->problem().kind) == forward && one->problem().in_place == in_place;
  });
  require(variant != variants_.end(), Fault::handle,
          type_.is_real() && forward != (type_.in == Storage::real)
              ? "the plan is real, and goes in the other direction"
              : "the plan's layout does not allow a transform in place");
  const Executable& executable = **variant;
  Loan loan{nullptr, 0, stream};
  WorkArea* const area = (larger_area_ ? larger_area_ : area_).get();
  try {
    if (area == nullptr || executable.variant_for(options_).work_bytes() == 0)
      return executable.execute(&in, &out, loan, options_);
    area->use(loan.stream, executable.device().queue(loan.stream), [&](void* work) {
      loan.set_work_buffer(work, larger_area_ ? larger_bytes_ : work_bytes_);
      executable.execute(&in, &out, loan, options_);
    });
  } catch (const Error& error) {
    if (error.fault() != Fault::failure) throw;
    throw Error(Fault::execution, error.what());
  }
}
