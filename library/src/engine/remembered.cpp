#include "engine/remembered.h"

#include <sstream>

#include "cache/store.h"
#include "planner/planner.h"
#include "problem/key.h"
#include "support/digest.h"

namespace wavefft {

extern const char* const source_digest;  // of the library, from its build

namespace {

// Keys are a stored format, and have these enumerators by their values. New ones go at the ends.
static_assert(numbered_in_order(Vendor::host, Vendor::amd, Vendor::nvidia));

std::string key_of(const Problem& problem, const Traits& traits) {
  const auto [units, unit_threads, registers] = traits.reported.value_or(
      Traits::Reported{traits.compute_units, traits.max_unit_threads, traits.unit_registers});
  return traits.architecture + ' ' +
         joined_numbers(traits.vendor, traits.wave_size, units, traits.max_group_threads, unit_threads,
                        traits.group_shared_bytes, traits.unit_shared_bytes, registers, traits.fused_bytes) +
         '\n' + layout_key(problem);
}

std::string launches_digest(const Schedule& schedule) {
  std::string all;
  for (const Launch& launch : schedule.launches) all += launch.task + ' ' + launch.shape + '\n';
  return digest_text(all);
}

}  // namespace

std::string plan_key(const Problem& problem, const Traits& traits, const PlanOptions& options) {
  return std::string("plan 1\n") + source_digest + ' ' +
         joined_numbers(options.fuses_on(traits), 1000 * traits.memory_bytes_per_clock,
                        options.small_work_bytes, options.most_work_bytes, options.spare_work_bytes,
                        traits.compute_units, traits.unit_registers) +
         key_of(problem, traits);
}

std::string winner_key(const Problem& problem, const Device& device, int64_t spare_work_bytes) {
  return "measured 1\n" + device.name() + ' ' + key_of(problem, device.traits()) +
         (spare_work_bytes == INT64_MAX ? "" : "\nwork " + std::to_string(spare_work_bytes));
}

void remember(const std::string& key, const Schedule& schedule) {
  std::string text = launches_digest(schedule) + '\n';
  for (const auto& [job, shape] : schedule.choices) text.append(job).append(" ").append(shape) += '\n';
  put_in_store({key, value_of(text)});
}

std::optional<Schedule> recalled(const std::string& key, const Problem& problem, const Traits& traits,
                                 const PlanOptions& options) {
  const Value value = find_in_store(key);
  if (!value) return std::nullopt;
  std::istringstream words{std::string(text_of(value))};
  std::string expected;
  words >> expected;
  Choices choices;
  for (std::string job, shape; words >> job >> shape;) choices[job] = shape;
  std::optional<Schedule> schedule = replayed_schedule(problem, traits, choices, options);
  if (!schedule && traits.reported && traits.reported->unit_registers > traits.unit_registers) {
    // It was measured to win by a release that took the runtime's word for the registers.
    Traits as_reported = traits;
    as_reported.unit_registers = traits.reported->unit_registers;
    schedule = replayed_schedule(problem, as_reported, choices, options);
  }
  return schedule && launches_digest(*schedule) == expected ? schedule : std::nullopt;
}

}  // namespace wavefft
