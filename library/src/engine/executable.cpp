#include "engine/executable.h"

#include "engine/engine.h"
#include "engine/long_tables.h"
#include "problem/validate.h"

namespace wavefft {
namespace {

bool is_aligned(const void* pointer, int bytes) { return reinterpret_cast<uintptr_t>(pointer) % bytes == 0; }

// A callback decides for itself what its buffer holds, and so how it must be aligned.
std::array<void*, 2> checked_buffers(void* const* buffers, const char* name, const Side& side,
                                     Precision precision, bool has_callback) {
  require(buffers != nullptr, Fault::argument, name, " is NULL");
  std::array<void*, 2> checked{};
  for (int plane = 0; plane < plane_count(side); ++plane) {
    checked.at(plane) = buffers[plane];
    check_buffer(buffers[plane], name, plane, has_callback ? 1 : scalar_bytes(precision));
  }
  return checked;
}

}  // namespace

void check_side_array(const void* pointer, Precision precision, const char* name, const char* setter) {
  const int bytes = scalar_bytes(precision);
  require(pointer != nullptr, Fault::argument, "the plan needs the ", name,
          ", from wavefft_execution_info_set_", setter);
  require(is_aligned(pointer, bytes), Fault::argument, "the ", name, " is at ", pointer,
          ", which is not aligned to its scalar of ", bytes, " bytes");
}

void check_buffer(const void* buffer, const char* name, size_t index, int scalar_bytes) {
  require(buffer != nullptr, Fault::argument, name, "[", index, "] is NULL");
  require(is_aligned(buffer, scalar_bytes), Fault::argument, name, "[", index, "] is ", buffer,
          ", which is not aligned to its scalar of ", scalar_bytes, " bytes");
}

Executable::Executable(Problem problem, const Schedule& schedule, std::vector<Launch> launches,
                       Device& device)
    : problem_(std::move(problem)),
      device_(device),
      plan_(std::move(launches), schedule.work_bytes, device, made_where_quickest) {
  add_arrays(arrays_, problem_, schedule.work_bytes);
}

Executable::~Executable() {
  if (changeover_) changeover_->detach();
}

Changeover& Executable::plan_changeover(const Schedule& schedule, uint64_t executions) {
  changeover_ = std::make_shared<Changeover>(plan_, schedule, device_, executions);
  return *changeover_;
}

std::string Executable::text() const {
  return concat("device: ", device_.name(), "\nwork buffer bytes: ", work_bytes(), '\n', plan_.text());
}

const Executable& Executable::variant_for(const ExecutionOptions& options) const {
  const bool load = options.load.function != nullptr, store = options.store.function != nullptr;
  if (!load && !store) return *this;
  require(device_.traits().calls_pointers, Fault::unsupported,
          "callbacks by function pointer are not supported on NVIDIA GPUs");
  const std::lock_guard lock(variants_mutex_);
  std::unique_ptr<const Executable>& variant = variants_.at(load && store ? 2 : store ? 1 : 0);
  if (!variant) {
    Problem problem = problem_;
    problem.in.callback = load;
    problem.out.callback = store;
    PlanOptions choices = options_in_force({Effort::standard});
    choices.spare_work_bytes = static_cast<int64_t>(work_bytes());  // the caller has reckoned with no more
    variant = built(scheduled(problem, device_, choices));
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
  operands.in =
      checked_buffers(in_buffer, "in_buffer", problem_.in, problem_.precision_of(problem_.in), maps_input);
  operands.out = checked_buffers(problem_.in_place ? in_buffer : out_buffer,
                                 problem_.in_place ? "in_buffer" : "out_buffer", problem_.out,
                                 problem_.precision_of(problem_.out), maps_output);
  std::array<const void*, problem_pointers> pointers{operands.in[0], operands.in[1], operands.out[0],
                                                     operands.out[1]};
  for (const SideArray& array : side_arrays_) {
    const void* const pointer = options.arrays[array.buffer];
    check_side_array(pointer, array.precision, array.name, array.setter);
    pointers.at(side_pointers + SideArrays::index_of(array.buffer)) = operands.arrays[array.buffer] = pointer;
  }

  const Precision widest = problem_.has_energy ? Precision::f64 : problem_.arithmetic();
  loan.check_work_buffer(work_bytes(), widest);

  // A plan with callbacks may need more than the caller was told, and then brings its own.
  const Executable& variant = variant_for(options);
  if (loan.has_work_for(variant.work_bytes(), widest)) pointers[work_pointer] = operands.work = loan.work;
  variant.arrays_.check(pointers.data());
  variant.enqueue(operands);
}

void Executable::enqueue(const Operands& operands) const {
  plan_.execute(operands);
  if (changeover_) changeover_->count_execution();
}

}  // namespace wavefft
