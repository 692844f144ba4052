#include "engine/remembered.h"

#include <sstream>

#include "cache/store.h"
#include "planner/planner.h"
#include "support/digest.h"

namespace wavefft {

extern const char* const source_digest;  // of the library, from its build

namespace {

// Keys are a stored format, and have these enumerators by their values. New ones go at the ends.
static_assert(numbered_in_order(Vendor::host, Vendor::amd, Vendor::nvidia));
static_assert(numbered_in_order(Kind::complex_forward, Kind::complex_inverse, Kind::real_forward,
                                Kind::real_inverse, Kind::copy, Kind::real_to_real, Kind::complex_convolution,
                                Kind::real_convolution));
static_assert(numbered_in_order(Precision::bf16, Precision::f16, Precision::f32, Precision::f64));
static_assert(numbered_in_order(Storage::real, Storage::interleaved, Storage::planar));
static_assert(numbered_in_order(AxisKind::complex, AxisKind::halved, AxisKind::dct1, AxisKind::dct2,
                                AxisKind::dct3, AxisKind::dct4, AxisKind::dst1, AxisKind::dst2,
                                AxisKind::dst3, AxisKind::dst4));

static_assert(numbered_in_order(Domain::complex, Domain::real, Domain::imaginary));
static_assert(numbered_in_order(Channels::none, Channels::inputs, Channels::outputs));

// What makes a problem more than a transform or a plain convolution. It is empty for those.
std::string operator_key(const Problem& problem) {
  const auto number = [](const auto& option) { return option ? 1 + static_cast<int>(*option) : 0; };
  std::string key = joined_numbers(problem.accumulates, problem.spectrum, problem.has_energy);
  for (const Side* side : {&problem.in, &problem.out})
    key += joined_numbers(number(side->precision), number(side->factor));
  for (const Axis& axis : axes_and_loops(problem)) {
    key += joined_numbers(axis.in_factor_stride, axis.out_factor_stride, axis.energy_stride, axis.channels,
                          axis.in_window.has_nyquist, axis.out_window.has_nyquist);
  }
  return key.find_first_of("123456789") == std::string::npos ? "" : "\noperator " + key;
}

std::string key_of(const Problem& given, const Traits& traits) {
  const Problem problem = normal_form(given);
  const auto [units, unit_threads, registers] = traits.reported.value_or(
      Traits::Reported{traits.compute_units, traits.max_unit_threads, traits.unit_registers});
  std::string key =
      traits.architecture + ' ' +
      joined_numbers(traits.vendor, traits.wave_size, units, traits.max_group_threads, unit_threads,
                     traits.group_shared_bytes, traits.unit_shared_bytes, registers, traits.fused_bytes) +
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
  return key + operator_key(problem);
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
