#include "distributed/planning/view.h"

#include "problem/validate.h"
#include "support/digest.h"

namespace wavefft::distributed {
namespace {

Problem problem_between(const View& from, const View& to, Axes axes, const Index& lengths) {
  Problem problem;
  problem.precision = from.precision;
  problem.in.storage = from.is_real ? Storage::real : Storage::interleaved;
  problem.out.storage = to.is_real ? Storage::real : Storage::interleaved;
  for (int d = 0; d < field_rank; ++d) {
    if (has(axes, d)) {
      problem.axes.push_back({lengths[d], from.strides[d], to.strides[d]});
    } else if (from.box.extent(d) > 1) {
      problem.loops.push_back({from.box.extent(d), from.strides[d], to.strides[d]});
    }
  }
  return problem;
}

// One step for each run of copies that are evenly spaced. They all have one shape, and the same two bases.
void merge_runs(const std::vector<LocalStep>& alike, std::vector<LocalStep>& merged) {
  const auto gaps = [&](size_t i) {
    return std::pair{alike[i].from.bytes - alike[i - 1].from.bytes,
                     alike[i].to.bytes - alike[i - 1].to.bytes};
  };
  for (size_t start = 0, end = 0; start < alike.size(); start = end) {
    for (end = start + 1; end < alike.size() && gaps(end) == gaps(start + 1);) ++end;
    Problem& problem = merged.emplace_back(alike[start]).problem.value();
    if (end - start == 1) continue;
    const int bytes = element_bytes(problem.in, problem.precision);
    problem.loops.push_back(
        {static_cast<int64_t>(end - start), gaps(start + 1).first / bytes, gaps(start + 1).second / bytes});
  }
}

}  // namespace

View View::part(const Box& inner) const {
  View view = *this;
  view.box = inner;
  for (int d = 0; d < field_rank; ++d)
    view.address.bytes += (inner.lower[d] - box.lower[d]) * strides[d] * element_bytes();
  return view;
}

bool View::is_packed(const Order& order) const {
  const Index packed = packed_strides(box, order);
  return all_of(order, [&](int d) { return box.extent(d) == 1 || strides[d] == packed[d]; });
}

LocalStep transform_step(const Distribution& distribution, Axes axes, double scale, const View& from,
                         const View& to) {
  Problem problem = problem_between(from, to, axes, distribution.lengths);
  if (from.is_real || to.is_real) {
    problem.kind = distribution.kind;
    problem.axes[0].kind = AxisKind::halved;
  } else {
    problem.kind = is_forward(distribution.kind) ? Kind::complex_forward : Kind::complex_inverse;
  }
  problem.scale = scale;
  problem.in_place = from.address.shares_a_base_with(to.address) && from.address.bytes == to.address.bytes;
  problem.may_overwrite_input = to.is_real && from.address.space == Space::work;
  return {from.address, to.address, problem};
}

std::string shape_of(const LocalStep& step) {
  const Problem& problem = *step.problem;
  std::string key =
      joined_numbers(step.to.device, problem.kind, problem.in_place, problem.may_overwrite_input,
                     problem.in.storage, problem.scale == 1, problem.axes.size());
  for (const Axis& axis : axes_and_loops(problem))
    key += joined_numbers(axis.length, axis.in_stride, axis.out_stride);
  return key;
}

void add_copy_steps(const std::vector<std::pair<View, View>>& copies, std::vector<LocalStep>& steps) {
  std::vector<LocalStep> found;
  for (const auto& [from, to] : copies) {
    Problem problem = problem_between(from, to, 0, {});
    problem.kind = Kind::copy;
    found.push_back({from.address, to.address, problem});
  }
  // Twice: first the cells of each row of a grid, and then the rows.
  for (int round = 0; round < 2; ++round) {
    std::map<std::string, std::vector<LocalStep>> groups;
    for (const LocalStep& step : std::exchange(found, {}))
      groups[joined_numbers(step.from.index, step.to.index) + shape_of(step)].push_back(step);
    for (const auto& [shape, alike] : groups) merge_runs(alike, found);
  }
  append(steps, found);
}

}  // namespace wavefft::distributed
