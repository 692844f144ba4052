#include "distributed/planning/local_plans.h"

#include <map>
#include <utility>

#include "distributed/planning/local_steps.h"
#include "problem/validate.h"

namespace wavefft::distributed {
namespace {

std::vector<LocalStep> halves(const LocalStep& whole, size_t index) {
  std::vector<LocalStep> parts(2, whole);
  const Problem& problem = whole.problem.value();
  const Axis& loop = problem.loops[index];
  const int64_t half = loop.length / 2;
  parts[1].from.bytes += half * loop.in_stride * element_bytes(problem.in, problem.precision);
  parts[1].to.bytes += half * loop.out_stride * element_bytes(problem.out, problem.precision);
  for (Operand& array : parts[1].arrays)
    array.address.bytes += half * (loop.*stride_in(array.role)) * array.element_bytes;
  for (size_t i = 0; i < parts.size(); ++i)
    parts[i].problem.value().loops[index].length = i == 0 ? half : loop.length - half;
  return parts;
}

bool is_plain_fft(const LocalStep& step) {
  const Problem& problem = step.problem.value();
  const auto is_plain = [&](const Side& side) {
    return side.storage != Storage::planar && problem.precision_of(side) == problem.arithmetic();
  };
  return problem.kind <= Kind::real_inverse && step.arrays.empty() && !problem.accumulates &&
         is_plain(problem.in) && is_plain(problem.out) && all_of(problem.axes, [](const Axis& axis) {
           return is_fourier(axis.kind) && !axis.in_window.drops_some() && !axis.out_window.drops_some();
         });
}

bool must_keep_spectrum(const Problem& problem) {
  return problem.kind == Kind::real_inverse && !problem.in_place && !problem.may_overwrite_input;
}

// Makes each axis a loop of the other step. The last axis is transformed in place, on the complex side; or if
// that must be kept, into the second area.
std::vector<LocalStep> last_axis_apart(const LocalStep& whole) {
  const Problem& problem = whole.problem.value();
  const bool comes_first = problem.kind == Kind::real_inverse;
  Problem others = problem, last;
  last.kind =
      comes_first || problem.kind == Kind::complex_inverse ? Kind::complex_inverse : Kind::complex_forward;
  last.precision = problem.arithmetic();
  last.in_place = !must_keep_spectrum(problem);
  int64_t packed = 1;
  for (Axis& axis : others.axes) {
    const int64_t stride = comes_first ? axis.in_stride : axis.out_stride;
    const Axis stored{extent_of(axis.length, axis.kind, Storage::interleaved), stride,
                      last.in_place ? stride : packed};
    if (stored.length > 1) (&axis == &others.axes.back() ? last.axes : last.loops).push_back(stored);
    if (comes_first) axis.in_stride = stored.out_stride;
    packed *= stored.length;
  }
  others.loops = {others.axes.back()};
  others.axes.pop_back();
  if (!comes_first) return {{whole.from, whole.to, others}, {whole.to, whole.to, last}};
  others.may_overwrite_input = !others.in_place;
  const Address between = last.in_place ? whole.from : Address{Buffer::work, whole.to.device, second_area};
  return {{whole.from, between, last}, {between, whole.to, others}};
}

template <class Visit>
void each_list_of_steps(RankProgram& program, Visit visit) {
  for (std::vector<Piece>& phase : program.phases) {
    for (Piece& piece : phase) {
      visit(piece.produce);
      visit(piece.consume);
    }
  }
}

// Schedules a rank program's steps, each shape once.
class Scheduler {
 public:
  Scheduler(RankProgram& program, int64_t share_bytes, const PlanOptions& options)
      : program_(program), share_bytes_(share_bytes), options_(options) {
    if (!program.area_bytes.empty()) options_.spare_work_bytes = std::min(options_.spare_work_bytes, room());
  }

  const ScheduledProblem& schedule_of(const LocalStep& step) {
    const std::string shape = shape_of(step);
    if (schedules_.count(shape) == 0)
      schedules_.emplace(shape, scheduled(step.problem.value(), device_at(step.to.device), options_));
    return schedules_.at(shape);
  }

  void cut_large_steps() {
    const int64_t at_first = room();
    cut_to(at_first);
    if (room() < at_first) cut_to(room());  // the second area has grown
  }

 private:
  // The bytes that are left for one step's work buffer, on each device.
  [[nodiscard]] int64_t room() const {
    int64_t left = promised_shares * share_bytes_;
    for (const auto& [device, areas] : program_.area_bytes) {
      for (const int64_t bytes : areas) left -= aligned_up(bytes);
    }
    return aligned_down((left > 0 ? left : share_bytes_ / 4) /
                        static_cast<int64_t>(program_.area_bytes.size()));
  }

  void cut_to(int64_t most_bytes) {
    each_list_of_steps(program_, [&](std::vector<LocalStep>& steps) {
      for (const LocalStep& step : std::exchange(steps, {})) add(step, most_bytes, steps);
    });
  }

  void add(const LocalStep& step, int64_t most_bytes, std::vector<LocalStep>& steps, int cuts_left = 6) {
    const int64_t bytes = step.problem ? static_cast<int64_t>(schedule_of(step).schedule.work_bytes) : 0;
    const std::vector<LocalStep> parts =
        bytes > most_bytes && cuts_left > 0 ? parts_of(step, bytes) : std::vector<LocalStep>{};
    if (parts.empty()) steps.push_back(step);
    for (const LocalStep& part : parts) add(part, most_bytes, steps, cuts_left - 1);
  }

  // Gives none if no division would save memory.
  std::vector<LocalStep> parts_of(const LocalStep& step, int64_t work_bytes) {
    const Problem& problem = step.problem.value();
    for (size_t i = problem.loops.size(); i-- > 0;) {
      if (problem.loops[i].length > 1 && problem.loops[i].channels == Channels::none) return halves(step, i);
    }
    if (problem.axes.size() < 2 || !is_plain_fft(step)) return {};
    if (must_keep_spectrum(problem)) {
      int64_t spectrum_bytes = element_bytes(problem.in, problem.precision);
      for (const Axis& axis : problem.axes)
        spectrum_bytes *= extent_of(axis.length, axis.kind, problem.in.storage);
      int64_t& area_bytes = program_.area_bytes.at(step.to.device)[second_area];
      // The parts need work of their own, so the area must grow by well under what the whole needs.
      if (spectrum_bytes - area_bytes > work_bytes - work_bytes / 4) return {};
      area_bytes = std::max(area_bytes, spectrum_bytes);
    }
    return last_axis_apart(step);
  }

  RankProgram& program_;
  int64_t share_bytes_;
  PlanOptions options_;
  std::map<std::string, ScheduledProblem> schedules_;
};

}  // namespace

LocalPlans::LocalPlans(RankProgram& program, int64_t share_bytes, const PlanOptions& options) {
  Scheduler scheduler(program, share_bytes, options);
  scheduler.cut_large_steps();
  std::map<const ScheduledProblem*, size_t> numbers;
  std::vector<ScheduledProblem> problems;
  each_list_of_steps(program, [&](std::vector<LocalStep>& steps) {
    for (LocalStep& step : steps) {
      if (!step.problem) continue;
      const ScheduledProblem& problem = scheduler.schedule_of(step);
      const auto [entry, is_new] = numbers.try_emplace(&problem, problems.size());
      step.plan = entry->second;
      if (!is_new) continue;
      problems.push_back(problem);
      devices_.push_back(step.to.device);
      int64_t& area_bytes = program.area_bytes.at(step.to.device)[local_area];
      area_bytes = std::max(area_bytes, static_cast<int64_t>(problem.schedule.work_bytes));
    }
  });
  plans_ = built(problems);
}

std::string LocalPlans::text() const {
  std::string lines;
  for (size_t i = 0; i < plans_.size(); ++i)
    lines += concat("local plan ", i + 1, ": on device ", devices_[i], '\n', plans_[i]->plan().text());
  return lines;
}

}  // namespace wavefft::distributed
