#include "distributed/planning/local_steps.h"

#include "distributed/geometry/four_step.h"
#include "problem/key.h"
#include "problem/validate.h"
#include "support/digest.h"

namespace wavefft::distributed {
namespace {

Kind kind_of(const Distribution& distribution, Transforms here, const View& from, const View& to) {
  const bool from_reals = from.form.storage == Storage::real, to_reals = to.form.storage == Storage::real;
  if (here.axes() == 0) return Kind::copy;
  if (here.multiplies()) return from_reals ? Kind::real_convolution : Kind::complex_convolution;
  if (to_reals) return from_reals ? Kind::real_to_real : Kind::real_inverse;
  if (from_reals && distribution.halves()) return Kind::real_forward;
  const bool goes_forward =
      distribution.problem.convolves() ? here.back == 0 : is_forward(distribution.problem.kind);
  return goes_forward ? Kind::complex_forward : Kind::complex_inverse;
}

// A dimension of the whole problem, as a step has it that transforms it.
Axis transformed(const Distribution& distribution, int d, Transforms here, const View& from, const View& to) {
  const Axis& whole = distribution.dimension(d);
  Axis axis{whole.length};
  axis.channels = whole.channels;
  axis.kind = has(here.there, d) ? whole.kind : inverse_of(whole.kind);
  if (has(here.there, d)) axis.in_window = whole.in_window;
  if (has(here.back, d) || !distribution.problem.convolves()) axis.out_window = whole.out_window;
  axis.in_window.compact = axis.in_window.drops_some() && !has(from.gaps, d);
  axis.out_window.compact = axis.out_window.drops_some() && !has(to.gaps, d);
  return axis;
}

Side side_of(const View& view, Precision precision) {
  Side side;
  side.storage = view.form.storage;
  if (view.form.precision != precision) side.precision = view.form.precision;
  if (view.factor) side.factor = view.factor->values;
  return side;
}

// `precision` is that of the side arrays.
LocalStep step_between(const Distribution& distribution, Transforms here, const View& from, const View& to,
                       Product arrays, Precision precision) {
  if (from.factor) arrays.emplace_back(Buffer::input_factor, from.factor->array);
  if (to.factor) arrays.emplace_back(Buffer::output_factor, to.factor->array);
  Problem problem;
  problem.kind = kind_of(distribution, here, from, to);
  problem.accumulates = to.accumulates;
  problem.conjugates = from.is_conjugated || to.is_conjugated;
  problem.precision = problem.kind == Kind::copy && arrays.empty() ? from.form.precision : precision;
  problem.in = side_of(from, problem.precision);
  problem.out = side_of(to, problem.precision);
  for (int d = 0; d < distribution.dimensions(); ++d) {
    const bool is_transformed = has(here.axes(), d);
    if (!is_transformed && from.box.extent(d) == 1) continue;
    Axis axis = is_transformed ? transformed(distribution, d, here, from, to) : Axis{from.box.extent(d)};
    axis.in_stride = from.data.strides[d];
    axis.out_stride = to.data.strides[d];
    for (const auto& [role, array] : arrays) axis.*stride_in(role) = array.strides[d];
    if (axis.channels == Channels::inputs) axis.out_stride = axis.out_factor_stride = 0;
    if (axis.channels == Channels::outputs) axis.in_stride = axis.in_factor_stride = 0;
    (is_transformed && d < distribution.axes() ? problem.axes : problem.loops).push_back(axis);
  }
  return {from.data.address, to.data.address, problem, 0, mapped(arrays, [](const auto& entry) {
            return Operand{entry.first, entry.second.address, entry.second.element_bytes};
          })};
}

// See four_step.h. An inverse has the conjugates of these.
void add_chirps(const Distribution& distribution, Transforms here, View& from, View& to) {
  const bool goes_forward = is_forward(distribution.problem.kind);
  const auto add = [&](View& view, const Index& strides, bool is_conjugated) {
    const int bytes = Form{Storage::interleaved, distribution.problem.arithmetic()}.bytes();
    const int64_t start = is_conjugated == goes_forward ? chirp_count(distribution) : 0;
    const Array table{{Buffer::work, view.data.address.device, chirp_area, start * bytes}, strides, bytes};
    view.factor = {table.moved({}, view.box.lower), Domain::complex};
  };
  View &samples = goes_forward ? from : to, &frequencies = goes_forward ? to : from;
  if (has(here.there, 0)) return add(frequencies, {1, 1}, false);
  add(samples, {0, 1}, true);
  add(frequencies, {1, 0}, true);
}

// From each of a step's addresses to the same one of another step, in bytes.
std::vector<int64_t> gaps(const LocalStep& first, const LocalStep& second) {
  std::vector<int64_t> found{second.from.bytes - first.from.bytes, second.to.bytes - first.to.bytes};
  for (size_t i = 0; i < first.arrays.size(); ++i)
    found.push_back(second.arrays[i].address.bytes - first.arrays[i].address.bytes);
  return found;
}

// One step for each run of copies that are evenly spaced. They all have one shape, and the same bases.
void merge_runs(const std::vector<LocalStep>& alike, std::vector<LocalStep>& merged) {
  for (size_t start = 0, end = 1; start < alike.size(); start = end++) {
    LocalStep& step = merged.emplace_back(alike[start]);
    if (end == alike.size()) continue;
    const std::vector<int64_t> spacing = gaps(step, alike[end]);
    while (end < alike.size() && gaps(alike[end - 1], alike[end]) == spacing) ++end;
    Problem& problem = step.problem.value();
    Axis& loop = problem.loops.emplace_back(Axis{static_cast<int64_t>(end - start),
                                                 spacing[0] / element_bytes(problem.in, problem.precision),
                                                 spacing[1] / element_bytes(problem.out, problem.precision)});
    for (size_t i = 0; i < step.arrays.size(); ++i)
      loop.*stride_in(step.arrays[i].role) = spacing[i + 2] / step.arrays[i].element_bytes;
  }
}

}  // namespace

LocalStep transform_step(const Distribution& distribution, Transforms here, double scale, View from, View to,
                         const Product& product) {
  const Problem& whole = distribution.problem;
  if (distribution.is_four_step) add_chirps(distribution, here, from, to);
  LocalStep step = step_between(distribution, here, from, to, product,
                                distribution.is_four_step ? whole.arithmetic() : whole.precision);
  Problem& problem = step.problem.value();
  problem.scale = scale;
  problem.in_place = step.from.shares_a_base_with(step.to) && step.from.bytes == step.to.bytes;
  problem.may_overwrite_input = problem.kind == Kind::real_inverse && step.from.space == Buffer::work;
  if (here.multiplies()) {
    problem.correlates = whole.correlates;
    problem.spectrum = whole.spectrum;
    problem.has_energy = whole.has_energy;
  }
  return step;
}

std::string shape_of(const LocalStep& step) {
  return joined_numbers(step.to.device, step.problem->scale == 1) + layout_key(step.problem.value());
}

void add_copy_steps(const Distribution& distribution, const Copies& copies, std::vector<LocalStep>& steps) {
  std::vector<LocalStep> found = mapped(copies, [&](const auto& copy) {
    return step_between(distribution, {}, copy.first, copy.second, {}, distribution.problem.precision);
  });
  // Twice: first the cells of each row of a grid, and then the rows.
  for (int round = 0; round < 2; ++round) {
    std::map<std::vector<int64_t>, std::vector<LocalStep>> groups;
    for (LocalStep& step : std::exchange(found, {})) {
      std::vector<int64_t> key{step.from.index, step.to.index, step.problem->conjugates ? 1 : 0};
      for (const Axis& loop : step.problem->loops)
        key.insert(key.end(), {loop.length, loop.in_stride, loop.out_stride, loop.in_factor_stride,
                               loop.out_factor_stride});
      groups[key].push_back(std::move(step));
    }
    for (const auto& [shape, alike] : groups) merge_runs(alike, found);
  }
  append(steps, found);
}

}  // namespace wavefft::distributed
