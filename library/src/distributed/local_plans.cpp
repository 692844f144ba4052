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

// Makes each axis a loop of the other step. The last axis is transformed in place, on the complex side. Gives
// nothing if that side must not be written.
std::vector<Step> last_axis_apart(const Step& whole) {
  const Problem& problem = whole.problem.value();
  const bool comes_first = problem.kind == Kind::real_inverse;
  if (problem.axes.size() < 2 || (comes_first && !problem.in_place && !problem.may_overwrite_input))
    return {};
  Problem others = problem, last;
  others.loops = {problem.axes.back()};
  others.axes.pop_back();
  last.kind =
      comes_first || problem.kind == Kind::complex_inverse ? Kind::complex_inverse : Kind::complex_forward;
  last.precision = problem.precision;
  last.in_place = true;
  for (const Axis& axis : problem.axes) {
    const int64_t stride = comes_first ? axis.in_stride : axis.out_stride;
    const Axis stored{extent_of(axis.length, axis.kind, Storage::interleaved), stride, stride};
    if (stored.length > 1) (&axis == &problem.axes.back() ? last.axes : last.loops).push_back(stored);
  }
  const Address& place = comes_first ? whole.from : whole.to;
  std::vector<Step> parts{{whole.from, whole.to, others}, {place, place, last}};
  if (comes_first) std::swap(parts[0], parts[1]);
  return parts;
}

class Scheduler {
 public:
  Scheduler(int64_t most_work_bytes, Effort effort) : most_work_bytes_(most_work_bytes), effort_(effort) {}

  void add(Step step, std::vector<Step>& steps, int cuts_left = 6) {
    if (!step.problem) return steps.push_back(step);
    const auto [entry, is_new] = known_.try_emplace(shape_of(step));
    Known& known = entry->second;
    if (is_new) {
      validate(*step.problem);
      known.schedule = schedule_for(*step.problem, device_at(step.to.device), effort_);
    }
    if (static_cast<int64_t>(known.schedule.work_bytes) > most_work_bytes_ && cuts_left > 0) {
      const std::vector<Step> parts = step.problem->loops.empty() ? last_axis_apart(step) : halves(step);
      for (const Step& part : parts) add(part, steps, cuts_left - 1);
      if (!parts.empty()) return;
    }
    if (!known.plan) {
      known.plan = schedules.size();
      schedules.push_back(known.schedule);
      devices.push_back(step.to.device);
    }
    step.plan = *known.plan;
    steps.push_back(step);
  }

  std::vector<Schedule> schedules;
  std::vector<int> devices;

 private:
  struct Known {
    Schedule schedule;
    std::optional<size_t> plan;
  };

  int64_t most_work_bytes_;
  Effort effort_;
  std::map<std::string, Known> known_;
};

}  // namespace

LocalPlans::LocalPlans(Script& script, int64_t most_work_bytes, Effort effort) {
  Scheduler scheduler(most_work_bytes, effort);
  for (std::vector<Piece>& leg : script.legs) {
    for (Piece& piece : leg) {
      for (std::vector<Step>* steps : {&piece.produce, &piece.consume}) {
        for (const Step& step : std::exchange(*steps, {})) scheduler.add(step, *steps);
      }
    }
  }
  devices_ = scheduler.devices;
  std::map<int, std::vector<Schedule>> by_device;
  for (size_t i = 0; i < devices_.size(); ++i) by_device[devices_[i]].push_back(scheduler.schedules[i]);
  for (const auto& [device, schedules] : by_device) compile_together(schedules, device_at(device));
  for (size_t i = 0; i < devices_.size(); ++i)
    plans_.push_back(std::make_unique<const Plan>(scheduler.schedules[i], device_at(devices_[i])));
}

int64_t LocalPlans::work_bytes(int device) const {
  size_t most = 0;
  for (size_t i = 0; i < plans_.size(); ++i)
    most = std::max(most, devices_[i] == device ? plans_[i]->work_bytes() : 0);
  return static_cast<int64_t>(most);
}

void LocalPlans::print(std::ostream& out) const {
  for (size_t i = 0; i < plans_.size(); ++i) {
    out << "local plan " << i + 1 << ": on device " << devices_[i] << '\n';
    plans_[i]->print(out);
  }
}

}  // namespace wavefft::distributed
