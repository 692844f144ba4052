#include "effort/effort.h"

#include <algorithm>
#include <sstream>

#include "effort/measure.h"
#include "planner/planner.h"
#include "problem/digest.h"
#include "problem/error.h"
#include "problem/validate.h"
#include "runtime/environment.h"
#include "runtime/store.h"

namespace wavefft {

extern const char* const source_digest;  // of the library, from its build

namespace {

// All that a schedule depends on, but for the planner itself.
std::string key_of(const Problem& given, const Traits& traits) {
  const Problem problem = normal_form(given);
  std::string key =
      traits.architecture + ' ' +
      joined_numbers(traits.vendor, traits.wave_size, traits.compute_units, traits.max_group_threads,
                     traits.max_unit_threads, traits.group_shared_bytes, traits.unit_shared_bytes,
                     traits.unit_registers, traits.fused_bytes) +
      '\n' + joined_numbers(problem.kind, problem.precision, problem.in_place, problem.may_overwrite_input);
  for (const Side* side : {&problem.in, &problem.out})
    key += ' ' + joined_numbers(side->storage, side->offsets[0], side->offsets[1], side->callback,
                                !side->source.empty());
  for (const auto* list : {&problem.axes, &problem.loops}) {
    key += '\n';
    for (const Axis& axis : *list) {
      key +=
          ' ' + joined_numbers(axis.length, axis.in_stride, axis.out_stride, axis.spectrum_stride, axis.kind);
      for (const Window& window : {axis.in_window, axis.out_window})
        key += joined_numbers(window.first, window.last, window.compact);
    }
  }
  return key;
}

std::string launches_digest(const Schedule& schedule) {
  std::string all;
  for (const Launch& launch : schedule.launches) all += launch.task + ' ' + launch.shape + '\n';
  return digest_text(all);
}

void remember(const std::string& key, const Schedule& schedule) {
  std::string text = launches_digest(schedule) + '\n';
  for (const auto& [job, shape] : schedule.choices) text.append(job).append(" ").append(shape) += '\n';
  put_in_store({key, value_of(text)});
}

// Null unless the choices lead to the very launches that were remembered.
std::optional<Schedule> recalled(const std::string& key, const Problem& problem, const Traits& traits) {
  const Value value = find_in_store(key);
  if (!value) return std::nullopt;
  std::istringstream words{std::string(text_of(value))};
  std::string expected;
  words >> expected;
  Choices choices;
  for (std::string job, shape; words >> job >> shape;) choices[job] = shape;
  std::optional<Schedule> schedule = replayed_schedule(problem, traits, choices);
  return schedule && launches_digest(*schedule) == expected ? schedule : std::nullopt;
}

// The search can take a hundred times as long as following its result.
Schedule standard_schedule(const Problem& problem, const Traits& traits) {
  if (traits.vendor == Vendor::host) return best_schedule(problem, traits);
  const std::string key = std::string("plan 1\n") + source_digest + ' ' +
                          joined_numbers(traits.fuses, 1000 * traits.memory_bytes_per_clock) +
                          key_of(problem, traits);
  if (auto schedule = recalled(key, problem, traits)) return std::move(*schedule);
  Schedule schedule = best_schedule(problem, traits);
  remember(key, schedule);
  return schedule;
}

Schedule chosen_schedule(const Problem& problem, Device& device, Effort effort) {
  Traits traits = device.traits();
  // A callback is not in the general kernel, and cannot be run on buffers that are not its own.
  if (effort == Effort::standard || problem.in.calls_back() || problem.out.calls_back())
    return standard_schedule(problem, traits);
  if (effort == Effort::instant) return best_schedule(problem, instant_traits(traits));

  traits.fuses = traits.may_fuse;
  const std::string key = "measured 1\n" + device.name() + ' ' + key_of(problem, traits);
  if (auto schedule = recalled(key, problem, traits)) return std::move(*schedule);
  Schedule standard = standard_schedule(problem, device.traits());
  const auto fastest =
      effort == Effort::measure ? fastest_schedule(problem, standard, traits, device) : std::nullopt;
  if (!fastest) return standard;
  remember(key, *fastest);
  return *fastest;
}

void require_room(const Device& device, size_t bytes, const char* what) {
  require(bytes <= device.memory_bytes(), Fault::memory, what, " would take ", bytes, " bytes, but ",
          device.name(), " has ", device.memory_bytes(), " bytes of memory");
}

}  // namespace

Effort effort_in_force(std::optional<Effort> set) {
  if (set) return *set;
  const std::string name = variable("WAVEFFT_EFFORT");
  if (name.empty()) return Effort::standard;
  const auto* const found = std::find(effort_names.begin(), effort_names.end(), name);
  require(found != effort_names.end(), Fault::failure, "WAVEFFT_EFFORT is '", name,
          "'; it must be instant, default, measure or recall");
  return static_cast<Effort>(found - effort_names.begin());
}

Schedule schedule_for(const Problem& problem, Device& device, Effort effort) {
  require_room(device, packed_output_bytes(problem), "the output of these lengths and batch");
  Schedule schedule = chosen_schedule(problem, device, effort);
  require_room(device, schedule.table_bytes(), "the tables for these lengths");
  return schedule;
}

}  // namespace wavefft
