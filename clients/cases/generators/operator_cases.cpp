#include "cases/generators/operator_cases.h"

namespace wavefft::client {
namespace {

wavefft_values random_values(Dice& dice) {
  return dice.pick({wavefft_values_complex, wavefft_values_real, wavefft_values_imaginary});
}

void add_product(Dice& dice, Case& problem) {
  const bool has_walls = dice.one_in(2), only_walls = has_walls && dice.one_in(2);
  const Dimension* const halved = problem.halved();
  for (Dimension& axis : problem.dimensions) {
    if (!axis.is_loop && (only_walls || (has_walls && &axis != halved && dice.one_in(2))))
      axis.transform = static_cast<wavefft_transform>(dice.between(axis.length == 1 ? 2 : 1, 8));
  }
  problem.spectrum_values = halved != nullptr && only_walls ? wavefft_values_real : random_values(dice);
  problem.has_energy = dice.one_in(3);
}

void add_resampling(Dice& dice, Case& problem) {
  for (Dimension& axis : problem.dimensions) {
    if (axis.is_loop || axis.transform != wavefft_transform_fourier || dice.one_in(3)) continue;
    if (problem.in_place && &axis != problem.halved()) continue;
    const size_t length = dice.between(1, axis.length);
    resample(problem, axis, length > 1 && !dice.one_in(4) ? length / 2 * 2 : length);
  }
}

void add_formats(Dice& dice, Case& problem) {
  const bool has_doubles = problem.format == Format::f64 || (problem.format == Format::f32 && dice.one_in(3));
  const auto draw = [&] {
    return has_doubles ? dice.pick({Format::f32, Format::f64})
                       : dice.pick({Format::bf16, Format::f16, Format::f32});
  };
  problem.in.format = draw();
  problem.out.format = problem.in_place ? problem.in.format : draw();
}

// A sum of more terms would need a wider error bound.
Dimension* short_loop(Dice& dice, Case& problem, size_t most) {
  const auto found = find_if(problem.dimensions, [&](const Dimension& loop) {
    return loop.is_loop && !loop.channels_of && loop.length <= most && !dice.one_in(4);
  });
  return found == problem.dimensions.end() ? nullptr : &*found;
}

size_t count_loops(const Case& problem) {
  return std::count_if(problem.dimensions.begin(), problem.dimensions.end(),
                       std::mem_fn(&Dimension::is_loop));
}

}  // namespace

void add_operator(Dice& dice, Case& problem) {
  if (problem.convolves()) add_product(dice, problem);
  if (problem.kind <= wavefft_kind_real_inverse && dice.one_in(2)) add_resampling(dice, problem);
  if (dice.one_in(4)) add_formats(dice, problem);
  for (const Role side : {input, output}) {
    if (dice.one_in(3))
      problem.layout(side).factor = problem.is_real(side) ? wavefft_values_real : random_values(dice);
  }
  problem.accumulates = !problem.in_place && dice.one_in(3);
  if (problem.convolves() && count_loops(problem) < 3 && dice.one_in(2))
    problem.dimensions.insert(problem.dimensions.begin() + static_cast<ptrdiff_t>(dice.between(0, 1)),
                              {dice.between(2, 3), true});
}

void add_sums(Dice& dice, Case& problem) {
  if (problem.convolves() && problem.in_place) {
    Dimension* const loop =
        problem.has_energy || count_loops(problem) == 8 ? nullptr : short_loop(dice, problem, 4);
    if (loop == nullptr) return;
    Dimension outputs = *loop;
    loop->channels_of = input;
    outputs.channels_of = output;
    problem.dimensions.push_back(outputs);
  } else if (problem.convolves()) {
    for (const Role side : {input, output}) {
      const bool is_wanted = side == output || (!problem.has_energy && dice.one_in(2));
      if (Dimension* const loop = is_wanted ? short_loop(dice, problem, 12) : nullptr)
        loop->channels_of = side;
    }
  }
  Dimension* const loop = problem.accumulates ? short_loop(dice, problem, 12) : nullptr;
  if (loop == nullptr) return;
  ptrdiff_t& stride = loop->strides[output];
  const bool is_slowest = all_of(problem.dimensions, [&](const Dimension& other) {
    return std::abs(other.stride(output)) <= std::abs(stride);
  });
  stride = is_slowest && count_loops(problem) == 1 ? stride / 3 : 0;
}

}  // namespace wavefft::client
