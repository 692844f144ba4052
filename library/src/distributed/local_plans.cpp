#include "distributed/local_plans.h"

#include <map>
#include <ostream>
#include <utility>

#include "distributed/view.h"
#include "problem/validate.h"

namespace wavefft::distributed {
namespace {

std::vector<Step> halves(const Step& whole) {
  std::vector<Step> parts(2, whole);
  const Problem& problem = whole.problem.value();
  const Axis& loop = problem.loops.back();
  const int64_t half = loop.length / 2;
  parts[1].from.bytes += half * loop.in_stride * element_bytes(problem.in, problem.precision);
  parts[1].to.bytes += half * loop.out_stride * element_bytes(problem.out, problem.precision);
  for (size_t i = 0; i < parts.size(); ++i) {
    std::vector<Axis>& loops = parts[i].problem.value().loops;
    loops.back().length = i == 0 ? half : loop.length - half;
    if (loops.back().length == 1) loops.pop_back();
  }
  return parts;
}

bool must_keep_spectrum(const Problem& problem) {
  return problem.kind == Kind::real_inverse && !problem.in_place && !problem.may_overwrite_input;
}

// Makes each axis a loop of the other step. The last axis is transformed in place, on the complex side; or if
// that must be kept, into the second area.
std::vector<Step> last_axis_apart(const Step& whole) {
  const Problem& problem = whole.problem.value();
  const bool comes_first = problem.kind == Kind::real_inverse;
  Problem others = problem, last;
  last.kind =
      comes_first || problem.kind == Kind::complex_inverse ? Kind::complex_inverse : Kind::complex_forward;
  last.precision = problem.precision;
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
  const Address between = last.in_place ? whole.from : Address{Space::work, whole.to.device, second_area};
  return {{whole.from, between, last}, {between, whole.to, others}};
}

template <class Visit>
void each_list_of_steps(Script& script, Visit visit) {
  for (std::vector<Piece>& leg : script.legs) {
    for (Piece& piece : leg) {
      visit(piece.produce);
      visit(piece.consume);
    }
  }
}

// Schedules a script's steps, each shape once.
class Scheduler {
 public:
  Scheduler(Script& script, int64_t share_bytes, Effort effort)
      : script_(script), share_bytes_(share_bytes), effort_(effort) {}

  const Schedule& schedule_of(const Step& step) {
    const auto [entry, is_new] = schedules_.try_emplace(shape_of(step));
    if (is_new) {
      validate(step.problem.value());
      entry->second = schedule_for(step.problem.value(), device_at(step.to.device), effort_);
    }
    return entry->second;
  }

  void cut_large_steps() {
    const int64_t at_first = room();
    cut_to(at_first);
    if (room() < at_first) cut_to(room());  // the second area has grown
  }

 private:
  // For the work of one step.
  [[nodiscard]] int64_t room() const {
    int64_t left = promised_shares * share_bytes_;
    for (const auto& [device, areas] : script_.area_bytes) {
      for (const int64_t bytes : areas) left -= aligned_up(bytes);
    }
    return aligned_down((left > 0 ? left : share_bytes_ / 4) /
                        static_cast<int64_t>(script_.area_bytes.size()));
  }

  void cut_to(int64_t most_bytes) {
    each_list_of_steps(script_, [&](std::vector<Step>& steps) {
      for (const Step& step : std::exchange(steps, {})) add(step, most_bytes, steps);
    });
  }

  void add(const Step& step, int64_t most_bytes, std::vector<Step>& steps, int cuts_left = 6) {
    const int64_t bytes = step.problem ? static_cast<int64_t>(schedule_of(step).work_bytes) : 0;
    const std::vector<Step> parts =
        bytes > most_bytes && cuts_left > 0 ? parts_of(step, bytes) : std::vector<Step>{};
    if (parts.empty()) steps.push_back(step);
    for (const Step& part : parts) add(part, most_bytes, steps, cuts_left - 1);
  }

  // Gives none if no cut would save memory.
  std::vector<Step> parts_of(const Step& step, int64_t work_bytes) {
    const Problem& problem = step.problem.value();
    if (!problem.loops.empty()) return halves(step);
    if (problem.axes.size() < 2) return {};
    if (must_keep_spectrum(problem)) {
      int64_t spectrum_bytes = element_bytes(problem.in, problem.precision);
      for (const Axis& axis : problem.axes)
        spectrum_bytes *= extent_of(axis.length, axis.kind, problem.in.storage);
      int64_t& area_bytes = script_.area_bytes.at(step.to.device)[second_area];
      // The parts need work of their own, so the area must grow by well under what the whole needs.
      if (spectrum_bytes - area_bytes > work_bytes - work_bytes / 4) return {};
      area_bytes = std::max(area_bytes, spectrum_bytes);
    }
    return last_axis_apart(step);
  }

  Script& script_;
  int64_t share_bytes_;
  Effort effort_;
  std::map<std::string, Schedule> schedules_;
};

}  // namespace

LocalPlans::LocalPlans(Script& script, int64_t share_bytes, Effort effort) {
  Scheduler scheduler(script, share_bytes, effort);
  scheduler.cut_large_steps();
  std::map<const Schedule*, size_t> numbers;
  std::vector<const Schedule*> schedules;
  std::map<int, std::vector<Schedule>> by_device;
  each_list_of_steps(script, [&](std::vector<Step>& steps) {
    for (Step& step : steps) {
      if (!step.problem) continue;
      const Schedule& schedule = scheduler.schedule_of(step);
      const auto [entry, is_new] = numbers.try_emplace(&schedule, schedules.size());
      step.plan = entry->second;
      if (!is_new) continue;
      schedules.push_back(&schedule);
      devices_.push_back(step.to.device);
      by_device[step.to.device].push_back(schedule);
      int64_t& area_bytes = script.area_bytes.at(step.to.device)[local_area];
      area_bytes = std::max(area_bytes, static_cast<int64_t>(schedule.work_bytes));
    }
  });
  for (const auto& [device, own] : by_device) compile_together(own, device_at(device));
  for (size_t i = 0; i < devices_.size(); ++i)
    plans_.push_back(std::make_unique<const Plan>(*schedules[i], device_at(devices_[i])));
}

void LocalPlans::print(std::ostream& out) const {
  for (size_t i = 0; i < plans_.size(); ++i) {
    out << "local plan " << i + 1 << ": on device " << devices_[i] << '\n';
    plans_[i]->print(out);
  }
}

}  // namespace wavefft::distributed
