#include "engine/test_bed.h"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <deque>
#include <random>

#include "engine/long_tables.h"
#include "problem/validate.h"
#include "support/numbers.h"

namespace wavefft {
namespace {

constexpr size_t chunk_bytes = size_t{4} << 20;

template <class Visit>
auto with_scalar(Precision precision, const Visit& visit) {
  switch (precision) {
    case Precision::bf16: return visit(kernels::Bfloat{});
    case Precision::f16: return visit(kernels::Half{});
    case Precision::f32: return visit(float{});
    default: return visit(double{});
  }
}

// The first byte of an array and the one after its last, from its pointer.
std::pair<int64_t, int64_t> reach(const std::vector<Extent>& extents, int element_bytes,
                                  std::array<int64_t, 2> offsets = {}) {
  int64_t lowest = std::min({int64_t{0}, offsets[0], offsets[1]}), highest = std::max(offsets[0], offsets[1]);
  for (const auto [length, stride] : extents) (stride < 0 ? lowest : highest) += (length - 1) * stride;
  return {lowest * element_bytes, (highest + 1) * element_bytes};
}

std::vector<Extent> extents_of(const Problem& problem, bool is_input) {
  return mapped(axes_and_loops(problem), [&](const Axis& axis) {
    return Extent{stored_extent(problem, axis, is_input), is_input ? axis.in_stride : axis.out_stride};
  });
}

// Marks the scalars of a plane that the output's elements have, from the axis `count - 1` down.
void mark_output(std::vector<bool>& marks, const Side& side, const std::vector<Extent>& axes, size_t count,
                 int64_t first) {
  const int scalars = side.storage == Storage::interleaved ? 2 : 1;
  if (count == 0) return static_cast<void>(std::fill_n(marks.begin() + first, scalars, true));
  const auto [length, stride] = axes[count - 1];
  for (int64_t i = 0; i < length; ++i)
    mark_output(marks, side, axes, count - 1, first + i * stride * scalars);
}

}  // namespace

TestBed::TestBed(const Problem& problem, const Schedule& trusted, Device& device)
    : problem_(problem), device_(device) {
  const auto reach_of = [&](const Side& side) {
    return reach(extents_of(problem, &side == &problem.in), element_bytes(side, problem.precision),
                 side.offsets);
  };
  const auto in = reach_of(problem.in);
  auto out = reach_of(problem.out);
  if (problem.in_place) {
    out = {std::min(in.first, out.first), std::max(in.second, out.second)};
  } else {
    in_ = allocate(in, plane_count(problem.in), problem.precision_of(problem.in));
  }
  for (Array* array : {&out_, &expected_})
    *array = allocate(out, plane_count(problem.out), problem.precision_of(problem.out));
  for (const SideArray& array : side_arrays(problem)) {
    fill(side_memory_.emplace_back(allocate(reach(array.extents, array.element_bytes), 1, array.precision)));
    side_arrays_[array.buffer] = side_memory_.back().planes[0];
  }
  run_afresh(trusted, expected_);
}

TestBed::Array TestBed::allocate(std::pair<int64_t, int64_t> bytes, int planes, Precision precision) const {
  constexpr int64_t alignment = 256;
  const int64_t before = round_up(-bytes.first, alignment);
  const int64_t plane_bytes = before + round_up(bytes.second, alignment);
  Array array{nullptr, static_cast<size_t>(plane_bytes) * planes, {}, precision};
  array.memory = owned(device_, array.bytes);
  char* const start = static_cast<char*>(array.memory.get()) + before;
  array.planes = {start, planes == 2 ? start + plane_bytes : nullptr};
  return array;
}

// With small numbers, whose transforms stay within the range of a half. Their period is odd, so that no two
// rows are likely to be alike.
void TestBed::fill(const Array& array) const {
  auto* const start = static_cast<char*>(array.memory.get());
  size_t done = with_scalar(array.precision, [&](auto scalar) {
    std::vector<decltype(scalar)> values(std::min<size_t>(array.bytes / sizeof scalar, 100003));
    std::minstd_rand bits;  // NOLINT(cert-msc32-c,cert-msc51-cpp): every run must get the same numbers
    for (auto& value : values)
      value = static_cast<decltype(scalar)>(static_cast<float>(bits() % 2001) / 64000 - 1.F / 64);
    device_.transfer(start, values.data(), values.size() * sizeof scalar);
    return values.size() * sizeof scalar;
  });
  for (; done < array.bytes; done *= 2)
    device_.transfer(start + done, start, std::min(done, array.bytes - done));
}

double TestBed::time(const Plan& plan, const Array& out, int calls) {
  if (work_.bytes < plan.work_bytes()) {
    work_ = {};
    work_ = allocate({0, plan.work_bytes()}, 1, problem_.arithmetic());
  }
  Operands operands;
  operands.in = problem_.in_place ? out.planes : in_.planes;
  operands.out = out.planes;
  operands.work = work_.planes[0];
  operands.arrays = side_arrays_;
  const double total = device_.time([&](Stream stream) {
    operands.stream = stream;
    for (int call = 0; call < calls; ++call) plan.execute(operands);
  });
  return total / calls;
}

void TestBed::run_afresh(const Schedule& schedule, const Array& out) {
  fill(in_);
  fill(out);
  time(Plan(schedule, device_, made_where_quickest), out, 1);
}

std::vector<double> TestBed::seconds(const std::vector<const Schedule*>& schedules) {
  constexpr int trials = 5;
  constexpr double shortest_trial = 1e-3;
  std::deque<Plan> plans;
  for (const Schedule* schedule : schedules) plans.emplace_back(*schedule, device_, made_where_quickest);
  double once = 0;
  for (const Plan& plan : plans) once = time(plan, out_, 1);
  const int calls = static_cast<int>(std::clamp(shortest_trial / once, 1.0, 100.0));
  std::vector<double> least(plans.size(), HUGE_VAL);
  for (int trial = 0; trial < trials; ++trial) {
    for (size_t i = 0; i < plans.size(); ++i) least[i] = std::min(least[i], time(plans[i], out_, calls));
  }
  return least;
}

// Every byte of the output's memory counts, so a write into a gap is wrong too. In place, a gap may be a part
// of the input, such as a real row's padding, in which each schedule leaves something else.
std::vector<bool> TestBed::compared_scalars() const {
  const int bytes = scalar_bytes(out_.precision);
  std::vector<bool> marks(out_.bytes / bytes, !problem_.in_place);
  const std::vector<Extent> axes = extents_of(problem_, false);
  for (int plane = 0; problem_.in_place && plane < plane_count(problem_.out); ++plane) {
    const int64_t start = static_cast<char*>(out_.planes[plane]) - static_cast<char*>(out_.memory.get()) +
                          problem_.out.offsets[plane] * element_bytes(problem_.out, problem_.precision);
    mark_output(marks, problem_.out, axes, axes.size(), start / bytes);
  }
  return marks;
}

bool TestBed::is_right(const Schedule& schedule) {
  run_afresh(schedule, out_);
  constexpr std::array epsilons{0x1p-7, 0x1p-10, 0x1p-23, 0x1p-52};
  const double tolerance = problem_.only_moves() ? 0
                                                 : (scalar_bytes(out_.precision) == 2 ? 2 : 16) *
                                                       epsilons.at(static_cast<size_t>(out_.precision));
  const std::vector<bool> compared = compared_scalars();
  return with_scalar(out_.precision, [&](auto scalar) {
    double squares = 0, error_squares = 0;
    std::vector<decltype(scalar)> actual, expected;
    for (size_t done = 0; done < out_.bytes; done += chunk_bytes) {
      const size_t bytes = std::min(chunk_bytes, out_.bytes - done);
      for (const auto& [values, array] : {std::pair{&actual, &out_}, {&expected, &expected_}}) {
        values->resize(bytes / sizeof scalar);
        device_.transfer(values->data(), static_cast<char*>(array->memory.get()) + done, bytes);
      }
      for (size_t i = 0; i < actual.size(); ++i) {
        if (!compared[done / sizeof scalar + i]) continue;
        const auto right = static_cast<double>(expected[i]), error = static_cast<double>(actual[i]) - right;
        squares += right * right;
        error_squares += error * error;
      }
    }
    return error_squares <= tolerance * tolerance * squares;
  });
}

}  // namespace wavefft
