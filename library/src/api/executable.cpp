#include "api/executable.h"

#include <sstream>

#include "api/log.h"
#include "problem/validate.h"

namespace wavefft {
namespace {

Schedule checked_schedule(const Problem& problem, std::optional<Effort> effort) {
  validate(problem);
  Device& device = current_device();
  return schedule_for(problem, device, effort_in_force(effort));
}

bool is_aligned(const void* pointer, int bytes) { return reinterpret_cast<uintptr_t>(pointer) % bytes == 0; }

// A callback decides for itself what its buffer holds, and so how it must be aligned.
std::array<void*, 2> checked_buffers(void* const* buffers, const char* name, const Side& side,
                                     Precision precision, bool has_callback) {
  not_null(buffers, name);
  std::array<void*, 2> checked{};
  for (int plane = 0; plane < plane_count(side); ++plane) {
    checked.at(plane) = buffers[plane];
    check_buffer(buffers[plane], name, plane, has_callback ? 1 : scalar_bytes(precision));
  }
  return checked;
}

const void* checked_spectrum(const void* spectrum, Precision precision) {
  require(spectrum != nullptr, Fault::argument,
          "the plan needs a spectrum, from wavefft_execution_info_set_spectrum");
  require(is_aligned(spectrum, scalar_bytes(precision)), Fault::argument, "the spectrum is at ", spectrum,
          ", which is not aligned to its scalar of ", scalar_bytes(precision), " bytes");
  return spectrum;
}

std::string axis_text(const Axis& axis, const Problem& problem) {
  std::string text = concat("length ", axis.length, ", strides ", axis.in_stride, " ", axis.out_stride);
  if (problem.convolves()) text += concat(", spectrum stride ", axis.spectrum_stride);
  if (!is_fourier(axis.kind))
    text += ", " + name_of(static_cast<wavefft_transform>(static_cast<int>(axis.kind) - 1));
  for (const auto& [side, window] : {std::pair{"input", axis.in_window}, {"output", axis.out_window}}) {
    if (window.drops_some())
      text +=
          concat(", ", side, " keeps ", window.first, "+", window.last, window.compact ? " compactly" : "");
  }
  return text;
}

}  // namespace

std::string axes_text(const Problem& problem) {
  std::string text;
  for (const Axis& axis : problem.axes) text += "axis: " + axis_text(axis, problem) + "\n";
  for (const Axis& loop : problem.loops) text += "loop: " + axis_text(loop, problem) + "\n";
  return text;
}

const char* precision_name(Precision precision) {
  return std::array{"bfloat16", "half", "single", "double"}.at(static_cast<size_t>(precision));
}

void check_buffer(const void* buffer, const char* name, size_t index, int scalar_bytes) {
  require(buffer != nullptr, Fault::argument, name, "[", index, "] is NULL");
  require(is_aligned(buffer, scalar_bytes), Fault::argument, name, "[", index, "] is ", buffer,
          ", which is not aligned to its scalar of ", scalar_bytes, " bytes");
}

Executable::Variant::Variant(const Problem& problem, const Schedule& schedule, Device& device)
    : plan(schedule, device) {
  add_arrays(arrays, problem, schedule.work_bytes);
}

Executable::Executable(const Problem& problem, std::string parameters, std::optional<Effort> effort)
    : Executable(problem, std::move(parameters), checked_schedule(problem, effort)) {}

Executable::Executable(Problem problem, std::string parameters, const Schedule& schedule)
    : problem_(std::move(problem)),
      parameters_(std::move(parameters)),
      device_(current_device()),
      plain_(problem_, schedule, device_) {
  if (is_logged(Log::plan)) write_log(Log::plan, text());
}

std::string Executable::text() const {
  std::ostringstream out;
  out.imbue(std::locale::classic());
  out << parameters_ << "device: " << device_.name() << "\nwork buffer bytes: " << work_bytes() << '\n';
  plain_.plan.print(out);
  return out.str();
}

const Executable::Variant& Executable::variant_for(const ExecutionOptions& options) const {
  const bool load = options.load.function != nullptr, store = options.store.function != nullptr;
  if (!load && !store) return plain_;
  require(device_.traits().vendor != Vendor::nvidia, Fault::unsupported,
          "callbacks by function pointer are not supported on NVIDIA GPUs");
  const std::lock_guard lock(variants_mutex_);
  std::unique_ptr<const Variant>& variant = variants_.at(load && store ? 2 : store ? 1 : 0);
  if (!variant) {
    Problem problem = problem_;
    problem.in.callback = load;
    problem.out.callback = store;
    validate(problem);
    variant =
        std::make_unique<const Variant>(problem, schedule_for(problem, device_, Effort::standard), device_);
  }
  return *variant;
}

void Executable::execute(void* const* in_buffer, void* const* out_buffer, const Loan& loan,
                         const ExecutionOptions& options) const {
  const bool load = options.load.function != nullptr, store = options.store.function != nullptr;
  Operands operands;
  operands.stream = loan.stream;
  operands.load = load ? options.load : Callback{nullptr, options.source_data[0]};
  operands.store = store ? options.store : Callback{nullptr, options.source_data[1]};
  const bool maps_input = load || !problem_.in.source.empty(),
             maps_output = store || !problem_.out.source.empty();
  operands.in = checked_buffers(in_buffer, "in_buffer", problem_.in, problem_.precision, maps_input);
  operands.out = checked_buffers(problem_.in_place ? in_buffer : out_buffer,
                                 problem_.in_place ? "in_buffer" : "out_buffer", problem_.out,
                                 problem_.precision, maps_output);
  if (problem_.convolves()) operands.spectrum = checked_spectrum(options.spectrum, problem_.precision);

  loan.check_work_buffer(work_bytes(), problem_.precision);

  // A plan with callbacks may need more than the caller was told, and then brings its own.
  const Variant& variant = variant_for(options);
  if (loan.has_work_for(variant.plan.work_bytes(), problem_.precision)) operands.work = loan.work;
  const std::array<const void*, problem_pointers> pointers{
      operands.in[0], operands.in[1], operands.out[0], operands.out[1], operands.spectrum, operands.work};
  variant.arrays.check(pointers.data());
  variant.plan.execute(operands);
}

}  // namespace wavefft
