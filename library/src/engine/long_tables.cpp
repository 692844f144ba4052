// A filter is the spectrum of Bluestein's chirp or of Rader's roots, and is wanted as a matrix that has
// frequency k in row k modulo their number. The four-step algorithm leaves it so if it does not transpose,
// and then needs no second array. It is always computed in double precision, since single would break the
// bound on the error.

#include "engine/long_tables.h"

#include "codegen/general_kernels.h"
#include "kernels/tables.h"
#include "plan/plan.h"
#include "plan/roots.h"
#include "planner/planner.h"

namespace wavefft {
namespace {

using kernels::Complex;
using kernels::TableArguments;
using Task = TableArguments::Task;

// Runs one task of the table kernel, and waits for it.
class Filler {
 public:
  Filler(const TableSpec& spec, Device& device) : spec_(spec), device_(device) {}

  void fill(Task task, void* entries, bool is_double, const void* source = nullptr) const {
    TableArguments arguments{};
    arguments.task = task;
    arguments.entries = entries;
    arguments.source = static_cast<const Complex<double>*>(source);
    arguments.count = spec_.count;
    arguments.length = spec_.length;
    arguments.cols = spec_.count / spec_.rows;
    const bool is_rader = task == Task::rader_samples;
    const auto order = is_rader ? shared_table(rader_order_spec(spec_.length, spec_.rows), device_) : nullptr;
    arguments.order = static_cast<const int*>(order.get());
    arguments.has_coprime_sides = is_rader && has_coprime_sides(spec_.rows, spec_.count);
    const int64_t period = task == Task::twiddle ? spec_.count : is_rader ? spec_.length : 2 * spec_.length;
    const auto roots = task == Task::round ? nullptr : upload_roots(period, arguments);
    const auto kernel = device_.load({table_spec(is_double)}).front();
    const auto groups =
        static_cast<uint32_t>(ceil_div<int64_t>(spec_.count, kernels::table_entries_per_group));
    device_.time([&](Stream stream) { kernel->launch(groups, &arguments, stream); });
  }

 private:
  std::shared_ptr<const void> upload_roots(int64_t n, TableArguments& arguments) const {
    arguments.shift = ceil_log2(n) / 2;
    const int64_t fine = int64_t{1} << arguments.shift;
    std::vector<Complex<double>> values;
    values.reserve(fine + 2 * ceil_div(n, fine));
    for (int64_t k = 0; k < fine; ++k) values.push_back(rounded<double>(root_of_unity(k, n) - Precise{1, 0}));
    for (int64_t k = 0; k < n; k += fine) {
      const Precise root = root_of_unity(k, n);
      const Complex<double> high = rounded<double>(root);
      values.insert(values.end(), {high, rounded<double>(root - rounded<long double>(high))});
    }
    auto memory = made_on_host(literal_table(values.data(), values.size()), device_);
    arguments.fine = static_cast<const Complex<double>*>(memory.get());
    arguments.coarse = arguments.fine + fine;
    return memory;
  }

  const TableSpec& spec_;
  Device& device_;
};

void transform_in_place(void* matrix, const Axis& axis, const Axis& loop, Device& device) {
  Problem problem;
  problem.precision = Precision::f64;
  problem.in_place = true;
  problem.axes = {axis};
  problem.loops = {loop};
  PlanOptions options;
  options.hurries = true;
  options.fusion = Fusion::forbidden;
  options.tuning = nullptr;
  options.spare_work_bytes = 0;
  const Schedule schedule = best_schedule(problem, device.traits(), options);
  std::vector<Launch> launches = schedule.general_launches ? schedule.general_launches() : schedule.launches;
  if (!device.has_at_hand(kernel_specs(launches))) launches = schedule.launches;
  const Plan plan(std::move(launches), schedule.work_bytes, device);
  Operands operands;
  operands.in[0] = operands.out[0] = matrix;
  device.time([&](Stream stream) {
    operands.stream = stream;
    plan.execute(operands);
  });
}

}  // namespace

std::shared_ptr<const void> made_where_quickest(const TableSpec& spec, Device& device) {
  constexpr int64_t longest_chirp_on_host = 1 << 14;
  const bool is_long_chirp = spec.kind == TableSpec::Kind::chirp && spec.count > longest_chirp_on_host;
  const bool is_rader = spec.kind == TableSpec::Kind::rader_filter;
  const bool is_long_filter = (is_rader || spec.kind == TableSpec::Kind::bluestein_filter) && spec.rows > 1 &&
                              spec.length > longest_chirp_on_host;
  if (!is_long_chirp && !is_long_filter) return made_on_host(spec, device);

  const Filler filler(spec, device);
  const std::shared_ptr<void> table = owned(device, spec.bytes());
  if (is_long_chirp) {
    filler.fill(Task::chirp, table.get(), spec.is_double);
    return table;
  }
  const std::shared_ptr<void> matrix = spec.is_double ? table : owned(device, 2 * spec.bytes());
  const int64_t cols = spec.count / spec.rows;
  const Axis down{spec.rows, cols, cols}, across{cols, 1, 1};
  filler.fill(is_rader ? Task::rader_samples : Task::samples, matrix.get(), true);
  transform_in_place(matrix.get(), down, across, device);
  if (!is_rader || !has_coprime_sides(spec.rows, spec.count))
    filler.fill(Task::twiddle, matrix.get(), true, matrix.get());
  transform_in_place(matrix.get(), across, down, device);
  filler.fill(Task::round, table.get(), spec.is_double, matrix.get());
  return table;
}

}  // namespace wavefft
