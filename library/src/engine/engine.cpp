#include "engine/engine.h"

#include <algorithm>
#include <regex>

#include "engine/measure.h"
#include "engine/remembered.h"
#include "planner/planner.h"
#include "problem/validate.h"
#include "support/environment.h"

namespace wavefft {
namespace {

struct Choice {
  Schedule schedule;
  bool is_familiar = false, is_measured = false;  // as in ScheduledProblem
};

// The search can take a hundred times as long as replaying its result, but the host's is quick.
Choice standard_schedule(const Problem& problem, const Traits& traits, const PlanOptions& options) {
  if (traits.is_serial) return {best_schedule(problem, traits, options)};
  const std::string key = plan_key(problem, traits, options);
  if (auto schedule = recalled(key, problem, traits, options)) return {std::move(*schedule), true};
  Schedule schedule = best_schedule(problem, traits, options);
  remember(key, schedule);
  return {std::move(schedule)};
}

Choice chosen_schedule(const Problem& problem, Device& device, const PlanOptions& options) {
  const Traits& traits = device.traits();
  const bool wants_winner = options.effort == Effort::measure || options.effort == Effort::recall;
  // A callback cannot be timed on buffers that are not its own.
  if (!wants_winner || problem.in.calls_back() || problem.out.calls_back())
    return standard_schedule(problem, traits, options);

  PlanOptions measuring = options;
  if (options.fusion != Fusion::forbidden) measuring.fusion = Fusion::allowed;
  const std::string key = winner_key(problem, device, options.spare_work_bytes);
  if (auto schedule = recalled(key, problem, traits, measuring)) return {std::move(*schedule), true, true};
  Choice standard = standard_schedule(problem, traits, options);
  // What won with no bound on work memory is the winner under any bound that it keeps.
  auto unbounded = recalled(winner_key(problem, device, INT64_MAX), problem, traits, measuring);
  const auto bound =
      std::max<size_t>({standard.schedule.work_bytes, static_cast<size_t>(options.spare_work_bytes),
                        static_cast<size_t>(options.small_work_bytes)});
  if (unbounded && unbounded->work_bytes <= bound) return {std::move(*unbounded), true, true};
  if (options.effort == Effort::recall) return standard;
  const std::optional<Schedule> fastest = fastest_schedule(problem, standard.schedule, device, measuring);
  if (fastest) remember(key, *fastest);
  return {fastest.value_or(standard.schedule), false, fastest.has_value()};
}

std::optional<size_t> budget_from_environment() {
  const std::string text = variable("WAVEFFT_WORK_BUDGET");
  if (text.empty()) return std::nullopt;
  std::smatch parts;
  require(std::regex_match(text, parts,
                           std::regex(R"(\s*(\d{1,18})\s*(?:b|([kmgt])(?:ib)?)?\s*)", std::regex::icase)),
          Fault::failure, "WAVEFFT_WORK_BUDGET is '", text,
          "'; it must be a whole number of bytes, or of KiB, MiB, GiB or TiB, such as 512MiB");
  const size_t shift =
      parts[2].matched ? 10 * std::string(" kmgt").find(static_cast<char>(std::tolower(*parts[2].first))) : 0;
  return std::min<size_t>(std::stoull(parts[1]), SIZE_MAX >> shift) << shift;
}

// A work array is as large as one transform, for which a program whose data fills the device has no room.
// This goes by the device's size, since what is free changes from run to run.
PlanOptions for_size(PlanOptions options, const Problem& problem, const Device& device) {
  auto bytes = static_cast<size_t>(packed_output_bytes(problem));
  for (const Axis& loop : problem.loops) bytes /= loop.length;
  if (options.spare_work_bytes == INT64_MAX && bytes > device.memory_bytes() / 8)
    options.spare_work_bytes = 0;
  return options;
}

void require_room(const Device& device, size_t bytes, const char* what) {
  require(bytes <= device.memory_bytes(), Fault::memory, what, " would take ", bytes, " bytes, but ",
          device.name(), " has ", device.memory_bytes(), " bytes of memory");
}

}  // namespace

PlanOptions options_in_force(const GivenOptions& given) {
  PlanOptions options;
  const std::string fuse = variable("WAVEFFT_FUSE"), name = given.effort ? "" : variable("WAVEFFT_EFFORT");
  require(fuse.empty() || fuse == "0" || fuse == "1", Fault::failure, "WAVEFFT_FUSE is '", fuse,
          "'; it must be 0 or 1");
  if (!fuse.empty()) options.fusion = fuse == "1" ? Fusion::allowed : Fusion::forbidden;
  const auto* const named =
      std::find(effort_names.begin(), effort_names.end(), name.empty() ? "default" : name);
  require(named != effort_names.end(), Fault::failure, "WAVEFFT_EFFORT is '", name,
          "'; it must be instant, default, compile, measure or recall");
  options.effort = given.effort.value_or(static_cast<Effort>(named - effort_names.begin()));
  if (const std::optional<size_t> budget =
          given.work_budget ? given.work_budget : budget_from_environment()) {
    options.spare_work_bytes =
        static_cast<int64_t>(std::clamp<size_t>(*budget, options.small_work_bytes, INT64_MAX - 1));
    options.most_work_bytes = std::min(options.most_work_bytes, options.spare_work_bytes);
  }
  return options;
}

ScheduledProblem scheduled(const Problem& problem, Device& device, const PlanOptions& options) {
  validate(problem);
  require_room(device, packed_output_bytes(problem), "the output of these lengths and batch");
  auto [schedule, is_familiar, is_measured] =
      chosen_schedule(problem, device, for_size(options, problem, device));
  require_room(device, schedule.table_bytes(), "the tables for these lengths");
  return {problem, &device, std::move(schedule), options.effort, is_familiar, is_measured};
}

}  // namespace wavefft
