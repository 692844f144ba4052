// Random problems of wavefft.h.
#include <algorithm>

#include "cases/generators/dice.h"
#include "cases/generators/generators.h"
#include "cases/generators/operator_cases.h"

namespace wavefft::client {
namespace {

std::vector<size_t> random_order(Dice& dice, size_t count) {
  std::vector<size_t> order = natural_order(count);
  if (dice.one_in(2)) dice.shuffle(order);
  return order;
}

void add_dimensions(Dice& dice, Case& problem, size_t most_points) {
  const bool copy = problem.is_copy();
  const size_t axes = copy ? 0 : dice.one_in(8) ? dice.between(4, 8) : dice.between(1, 3);
  const size_t loops = dice.one_in(8) ? dice.between(3, 8) : dice.between(copy ? 1 : 0, copy ? 4 : 2);
  std::vector<size_t> places = natural_order(axes + loops);
  dice.shuffle(places);
  problem.dimensions.resize(places.size());
  size_t left = most_points, waiting = places.size();
  for (const size_t place : places) {
    Dimension& dimension = problem.dimensions[place];
    const size_t most = left >> --waiting;
    dimension.length = most < 2 ? std::min<size_t>(left, 2) : dice.one_in(12) ? 1 : random_length(dice, most);
    dimension.is_loop = place >= axes;
    left /= dimension.length;
  }
  if (dice.one_in(3)) dice.shuffle(problem.dimensions);
}

// Small factors, and at times a prime that no butterfly takes.
size_t composite_length(Dice& dice, size_t most) {
  const bool odd = dice.one_in(2);
  size_t length =
      dice.one_in(3) ? dice.pick<size_t>({17, 19, 23, 23, 23, 37, 47, 47, 59, 83, 107, 167, 263}) : 1;
  if (length > most) length = 1;
  for (int misses = 0; misses < 2;) {
    const size_t factor = !odd && dice.one_in(2) ? 2 : dice.pick<size_t>({3, 3, 3, 5, 5, 7, 11});
    length* factor <= most ? length *= factor : ++misses;
  }
  return length;
}

void add_composite_dimensions(Dice& dice, Case& problem, size_t most_points) {
  const bool copy = problem.is_copy();
  const size_t axes = copy ? 0 : dice.pick<size_t>({1, 1, 1, 2, 2, 3});
  problem.dimensions.resize(axes + (copy ? dice.between(2, 5) : dice.pick<size_t>({0, 0, 1, 1, 1, 2})));
  std::vector<size_t> places = random_order(dice, problem.dimensions.size());
  if (!copy) std::swap(*std::find(places.begin(), places.end(), dice.between(0, axes - 1)), places.back());
  size_t left = most_points;
  for (const size_t place : places) {
    Dimension& dimension = problem.dimensions[place];
    dimension.is_loop = place >= axes;
    // A batch must have several entries to be fused.
    const size_t share =
        dimension.is_loop && !copy ? dice.pick<size_t>({3, 12, 12}) : dice.pick<size_t>({3, 6, 12, 64});
    const size_t most = place == places.back() ? left : std::min(left, share);
    dimension.length = place == places.back() || most > 12 ? composite_length(dice, most)
                                                           : dice.between((most + 1) / 2, most);
    left /= dimension.length;
  }
}

void add_features(Dice& dice, Case& problem, bool favours_windows) {
  const bool trigonometric = !problem.convolves() && dice.one_in(3),
             windows = favours_windows ? !dice.one_in(4) : dice.one_in(2);
  bool is_first = true;
  for (Dimension& axis : problem.dimensions) {
    if (axis.is_loop) continue;
    const bool is_real_axis =
        std::exchange(is_first, false) && problem.is_real(input) != problem.is_real(output);
    if (problem.kind == wavefft_kind_real_to_real || (trigonometric && !is_real_axis && dice.one_in(2)))
      axis.transform = static_cast<wavefft_transform>(dice.between(axis.length == 1 ? 2 : 1, 8));
    for (const Role side : {input, output}) {
      if (!windows || dice.one_in(2)) continue;
      const size_t kept = dice.between(1, problem.extent(axis, side));
      const size_t last = dice.one_in(2) ? 0 : dice.between(0, kept);
      axis.windows.at(side) = {kept - last, last, dice.one_in(2) && (last == 0 || !problem.in_place)};
    }
  }
}

// The dimensions that move fill a block, and those before and after it stay.
void lay_out_permutation_in_place(Dice& dice, Case& problem) {
  std::vector<size_t> order = random_order(dice, problem.dimensions.size());
  const auto step = static_cast<ptrdiff_t>(dice.pick<size_t>({1, 1, 1, 3}));
  const bool square = order.size() > 1 && dice.one_in(4);
  if (square) {
    size_t &a = problem.dimensions[order.front()].length, &b = problem.dimensions[order.back()].length;
    a = b = static_cast<size_t>(std::sqrt(a * b));
  }
  const auto padding = static_cast<ptrdiff_t>(square ? dice.between(0, 2) : 0);
  pack(problem, input, order, step, padding);
  square ? std::swap(order.front(), order.back()) : dice.shuffle(order);
  pack(problem, output, order, step, padding);
}

void lay_out(Dice& dice, Case& problem, Role role) {
  std::vector<size_t> order = random_order(dice, problem.dimensions.size());
  const auto is_shared = [&](size_t index) {
    return !is_side(role) &&
           (problem.dimensions[index].is_loop ? dice.one_in(2) : role != spectrum && dice.one_in(4));
  };
  erase_if(order, is_shared);
  const bool both = problem.in_place && is_side(role);
  const Dimension* const packed = both && !problem.convolves() ? problem.halved() : nullptr;
  if (packed != nullptr)
    std::iter_swap(order.begin(), std::find(order.begin(), order.end(), packed - problem.dimensions.data()));
  const bool roomy = order.size() < 6;
  pack(problem, role, order, packed == nullptr && dice.one_in(5) ? 2 : 1, roomy && dice.one_in(4) ? 1 : 0);
  if (!dice.one_in(4)) return;
  for (Dimension& dimension : problem.dimensions) {
    if (&dimension == packed || dice.one_in(2)) continue;
    dimension.strides.at(role) *= -1;
    if (both) dimension.strides[output] *= -1;
  }
}

Case random_problem(uint64_t seed, size_t most_points, bool composite) {
  Dice dice(seed);
  Case problem;
  problem.extended = true;
  problem.kind = static_cast<wavefft_kind>(dice.between(0, wavefft_kind_real_correlation));
  problem.format = dice.pick({Format::f32, Format::f32, Format::f32, Format::f64, Format::f64, Format::f64,
                              Format::f16, Format::bf16});
  problem.in_place = dice.one_in(3);
  problem.misalign = dice.one_in(6);
  problem.overwrite = dice.one_in(4);
  problem.full_spectrum = problem.kind == wavefft_kind_real_forward && dice.one_in(2);
  const bool copy = problem.is_copy();
  for (const Role side : {input, output}) {
    const bool follows = problem.in_place && side == output;
    problem.layout(side).real = follows ? problem.in.real : copy && dice.one_in(3);
    const bool may_be_planar =
        !problem.is_real(side) && (!problem.in_place || problem.kind != wavefft_kind_real_inverse);
    problem.layout(side).planar = follows ? problem.in.planar : may_be_planar && dice.one_in(5);
  }
  if (composite) {
    add_composite_dimensions(dice, problem, most_points >> dice.between(0, 2));
  } else {
    add_dimensions(dice, problem, dice.one_in(2) ? most_points : dice.any_magnitude(most_points));
  }
  add_features(dice, problem, composite);
  const bool is_operator = seed % 2 != 0;
  if (is_operator) add_operator(dice, problem);
  if (!copy && dice.one_in(4)) problem.scale = 0.75;
  // Keeps the results within the range of a half.
  for (const Dimension& axis : problem.dimensions) {
    if (problem.convolves() && !axis.is_loop)
      problem.scale /=
          static_cast<double>(axis.length * (axis.transform == wavefft_transform_fourier ? 1 : 2));
  }
  if (copy && problem.in_place && !problem.multiplies()) {
    lay_out_permutation_in_place(dice, problem);
    return problem;
  }
  lay_out(dice, problem, input);
  if (!problem.in_place) lay_out(dice, problem, output);
  if (is_operator) add_sums(dice, problem);
  for (const Role role : {spectrum, input_factor, output_factor}) {
    if (problem.has(role)) lay_out(dice, problem, role);
  }
  clear_absent_strides(problem);
  return problem;
}

}  // namespace

Case random_composite(uint64_t seed, size_t most_points) { return random_problem(seed, most_points, true); }

bool takes_callbacks(const Case& problem) {
  return problem.format >= Format::f32 && !problem.in.format && !problem.out.format && !problem.accumulates &&
         !problem.in.planar && !problem.out.planar && (!problem.in_place || !problem.is_copy());
}

Cases random_extended(uint64_t first_seed, size_t count, size_t most_points, Through through) {
  Cases cases;
  for (uint64_t seed = first_seed; cases.size() < count; ++seed) {
    Case problem = random_problem(seed, most_points, false);
    problem.through = through;
    if (through == Through::memory || takes_callbacks(problem)) cases.push_back(std::move(problem));
  }
  return cases;
}

}  // namespace wavefft::client
