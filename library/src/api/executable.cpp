#include "api/executable.h"

#include <algorithm>
#include <sstream>

#include "api/log.h"
#include "problem/validate.h"

namespace wavefft {
namespace {

Problem validated(Problem problem) {
  validate(problem);
  return problem;
}

void require_room(const Device& device, size_t bytes, const char* what) {
  require(bytes <= device.memory_bytes(), Fault::memory, what, " would take ", bytes, " bytes, but ",
          device.name(), " has ", device.memory_bytes(), " bytes of memory");
}

std::unique_ptr<const Plan> make_plan(const Problem& problem, Device& device, Effort effort) {
  require_room(device, packed_output_bytes(problem), "the output of these lengths and batch");
  const Schedule schedule = schedule_for(problem, device, effort);
  require_room(device, schedule.table_bytes(), "the tables for these lengths");
  return std::make_unique<const Plan>(schedule, device);
}

bool is_aligned(const void* pointer, int bytes) { return reinterpret_cast<uintptr_t>(pointer) % bytes == 0; }

// A callback decides for itself what its buffer holds, and so how it must be aligned.
std::array<void*, 2> checked_buffers(void* const* buffers, const char* name, const Side& side,
                                     Precision precision, bool has_callback) {
  not_null(buffers, name);
  std::array<void*, 2> checked{};
  for (int plane = 0; plane < planes(side); ++plane) {
    void* const buffer = checked.at(plane) = buffers[plane];
    require(buffer != nullptr, Fault::argument, name, "[", plane, "] is NULL");
    require(has_callback || is_aligned(buffer, scalar_bytes(precision)), Fault::argument, name, "[", plane,
            "] is ", buffer, ", which is not aligned to its scalar of ", scalar_bytes(precision), " bytes");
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

// Buffers may interleave, so only those that start on the very same element are sure to collide.
void check_distinct(const Problem& problem, const Operands& operands) {
  const auto first = [&](const Side& side, const std::array<void*, 2>& buffers, int plane) {
    return reinterpret_cast<uintptr_t>(buffers.at(plane)) +
           side.offsets.at(plane) * element_bytes(side, problem.precision);
  };
  require(
      planes(problem.out) == 1 || first(problem.out, operands.out, 0) != first(problem.out, operands.out, 1),
      Fault::argument, "both planes of the output are at ", operands.out[0]);
  if (problem.in_place) return;
  for (int in = 0; in < planes(problem.in); ++in) {
    for (int out = 0; out < planes(problem.out); ++out) {
      require(first(problem.in, operands.in, in) != first(problem.out, operands.out, out), Fault::argument,
              "in_buffer[", in, "] and out_buffer[", out, "] both start at ", operands.in.at(in),
              ", but the plan is not in place");
    }
  }
}

}  // namespace

void ExecutionOptions::set_work_buffer(void* buffer, size_t bytes) {
  work = bytes == 0 ? nullptr : not_null(buffer, "work_buffer", Fault::work_buffer);
  work_bytes = bytes;
}

Executable::Executable(Problem problem, std::string parameters, std::optional<Effort> effort)
    : problem_(validated(std::move(problem))),
      parameters_(std::move(parameters)),
      device_(current_device()),
      plan_(make_plan(problem_, device_, effort_in_force(effort))) {
  if (is_logged(Log::plan)) write_log(Log::plan, text());
}

std::string Executable::text() const {
  std::ostringstream out;
  out.imbue(std::locale::classic());
  out << parameters_ << "device: " << device_.name() << "\nwork buffer bytes: " << work_bytes() << '\n';
  plan_->print(out);
  return out.str();
}

const Plan& Executable::plan_with_callbacks(bool load, bool store) const {
  require(device_.traits().vendor != Vendor::nvidia, Fault::unsupported,
          "callbacks by function pointer are not supported on NVIDIA GPUs");
  const std::lock_guard lock(variants_mutex_);
  std::unique_ptr<const Plan>& variant = variants_.at(load && store ? 2 : store ? 1 : 0);
  if (!variant) {
    Problem problem = problem_;
    problem.in.callback = load;
    problem.out.callback = store;
    variant = make_plan(validated(problem), device_, Effort::standard);
  }
  return *variant;
}

void Executable::execute(void* const* in_buffer, void* const* out_buffer,
                         const ExecutionOptions& options) const {
  const bool load = options.load.function != nullptr, store = options.store.function != nullptr;
  Operands operands;
  operands.stream = options.stream;
  operands.load = load ? options.load : Callback{nullptr, options.source_data[0]};
  operands.store = store ? options.store : Callback{nullptr, options.source_data[1]};
  const bool maps_input = load || !problem_.in.source.empty(),
             maps_output = store || !problem_.out.source.empty();
  operands.in = checked_buffers(in_buffer, "in_buffer", problem_.in, problem_.precision, maps_input);
  operands.out = checked_buffers(problem_.in_place ? in_buffer : out_buffer,
                                 problem_.in_place ? "in_buffer" : "out_buffer", problem_.out,
                                 problem_.precision, maps_output);
  if (!maps_input && !maps_output) check_distinct(problem_, operands);
  if (problem_.convolves()) operands.spectrum = checked_spectrum(options.spectrum, problem_.precision);

  const int work_scalar = scalar_bytes(std::max(problem_.precision, Precision::f32));
  if (options.work != nullptr && work_bytes() > 0) {
    require(options.work_bytes >= work_bytes(), Fault::work_buffer, "the work buffer has ",
            options.work_bytes, " bytes, but the plan needs ", work_bytes());
    require(is_aligned(options.work, work_scalar), Fault::work_buffer, "the work buffer is at ", options.work,
            ", which is not aligned to ", work_scalar, " bytes");
  }

  // A plan with callbacks may need more than the caller was told, and then brings its own.
  const Plan& plan = load || store ? plan_with_callbacks(load, store) : *plan_;
  if (options.work_bytes >= plan.work_bytes() && is_aligned(options.work, work_scalar))
    operands.work = options.work;
  plan.execute(operands);
}

}  // namespace wavefft
