// Which kernels a plan starts on, and when it asks for its own.

#include <atomic>
#include <chrono>
#include <map>

#include "engine/engine.h"
#include "problem/validate.h"
#include "support/error.h"

namespace wavefft {
namespace {

using Clock = std::chrono::steady_clock;

// Null if the plan is to start on its own kernels.
std::unique_ptr<Executable> on_general_kernels(const ScheduledProblem& one) {
  const auto& [problem, device, schedule, effort, is_familiar, is_measured] = one;
  if (effort == Effort::compile || effort == Effort::measure || !schedule.general_launches ||
      (effort != Effort::instant && !device->can_compile_aside()) ||
      device->has_at_hand(kernel_specs(schedule)))
    return nullptr;
  try {
    std::vector<Launch> launches = schedule.general_launches();
    // One of these takes far longer to compile than a specialised kernel, but then serves every length.
    if (effort != Effort::instant && !device->has_at_hand(kernel_specs(launches))) return nullptr;
    return std::make_unique<Executable>(problem, schedule, std::move(launches), *device);
  } catch (const Error&) {
    return nullptr;  // they need more tables, and may have been built by a ROCm that this one does not take
  }
}

// A short benchmark should not be misled by the general kernels. So plans on large data may wait for their
// own, within one budget for the process.
void wait_for(const std::vector<Changeover*>& changeovers, Clock::time_point started) {
  using std::chrono::milliseconds;
  static std::atomic<milliseconds::rep> budget{2000};
  for (Changeover* changeover : changeovers) changeover->start();
  const Clock::time_point now = Clock::now();
  const Clock::time_point deadline = std::min(now + milliseconds(budget), started + milliseconds(1500));
  for (Changeover* changeover : changeovers) changeover->wait_until(deadline);
  budget -= std::chrono::duration_cast<milliseconds>(Clock::now() - now).count();
}

}  // namespace

std::vector<std::unique_ptr<const Executable>> built(const std::vector<ScheduledProblem>& problems) {
  const Clock::time_point started = Clock::now();
  std::vector<std::unique_ptr<const Executable>> all;
  std::vector<Changeover*> worth_waiting_for;
  std::map<Device*, std::vector<const Schedule*>> to_compile;
  for (const ScheduledProblem& one : problems) {
    std::unique_ptr<Executable> general = on_general_kernels(one);
    if (!general) {
      to_compile[one.device].push_back(&one.schedule);
    } else if (one.effort != Effort::instant) {
      // A plan that runs once is not worth a compile, unless the program does that again and again.
      Changeover& changeover = general->plan_changeover(one.schedule, one.is_familiar ? 1 : 2);
      if (packed_output_bytes(one.problem) >= 64 * mebibyte) worth_waiting_for.push_back(&changeover);
    }
    all.push_back(std::move(general));
  }
  for (const auto& [device, schedules] : to_compile) {
    if (schedules.size() > 1) compile_together(schedules, *device);
  }
  for (size_t i = 0; i < all.size(); ++i) {
    const ScheduledProblem& one = problems[i];
    if (!all[i])
      all[i] = std::make_unique<Executable>(one.problem, one.schedule, one.schedule.launches, *one.device);
  }
  if (!worth_waiting_for.empty()) wait_for(worth_waiting_for, started);
  return all;
}

std::unique_ptr<const Executable> built(const ScheduledProblem& problem) {
  return std::move(built(std::vector{problem}).front());
}

}  // namespace wavefft
