#include "engine/measure.h"

#include <algorithm>
#include <mutex>

#include "engine/test_bed.h"
#include "planner/planner.h"
#include "support/error.h"
#include "support/forks.h"

namespace wavefft {
namespace {

// The holder, unless a challenger beats it twice by more than the noise, and is right.
Schedule contest(const Problem& problem, const Schedule& holder, const std::vector<Schedule>& challengers,
                 Device& device, const PlanOptions& options) {
  constexpr double clearly = 0.97;
  const auto handicap = [&](const Schedule& schedule) {
    return schedule.work_bytes > static_cast<size_t>(options.small_work_bytes) ? work_buffer_handicap : 1;
  };
  if (challengers.empty()) return holder;
  std::vector<const Schedule*> all{&holder};
  for (const Schedule& schedule : challengers) all.push_back(&schedule);
  compile_together(all, device);
  // Threads compile side by side, but use the device one at a time, where they would slow each other's
  // candidates.
  struct DeviceInUse : std::mutex {};
  const std::lock_guard lock(of_this_process<DeviceInUse>());
  TestBed bed(problem, holder, device);
  auto timed = mapped(challengers, [&](const Schedule& one) {
    return std::pair{bed.seconds({&one})[0] * handicap(one), &one};
  });
  std::sort(timed.begin(), timed.end());
  const double to_beat = clearly * bed.seconds({&holder})[0] * handicap(holder);
  for (const auto& [seconds, schedule] : timed) {
    if (seconds >= to_beat) break;
    const std::vector<double> again = bed.seconds({schedule, &holder});
    if (again[0] * handicap(*schedule) < clearly * again[1] * handicap(holder) && bed.is_right(*schedule))
      return *schedule;
  }
  return holder;
}

// First the passes are chosen, and then the tile of each, one after the other.
Schedule winner(const Problem& problem, const Schedule& standard, Device& device,
                const PlanOptions& options) {
  const Traits& traits = device.traits();
  constexpr size_t most_structures = 8, most_shapes = 8, most_tuned_passes = 6;
  Schedule best = contest(problem, standard, other_structures(problem, traits, most_structures, options),
                          device, options);
  const size_t passes = best.choices.size();
  for (size_t pass = 0; pass < passes && passes <= most_tuned_passes; ++pass)
    best = contest(problem, best, other_tiles(problem, traits, best.choices, pass, most_shapes, options),
                   device, options);
  return best;
}

}  // namespace

std::optional<Schedule> fastest_schedule(const Problem& problem, const Schedule& standard, Device& device,
                                         const PlanOptions& options) {
  if (standard.launches.empty()) return standard;
  try {
    return winner(problem, standard, device, options);
  } catch (const Error& error) {
    if (error.fault() != Fault::memory) throw;
    return std::nullopt;
  }
}

}  // namespace wavefft
