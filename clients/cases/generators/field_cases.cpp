#include "cases/generators/dice.h"
#include "cases/generators/generators.h"

namespace wavefft::client {
namespace {

// Cuts one brick after another in two, anywhere along a dimension of `split`. A cut may leave an empty brick.
Field irregular_field(Dice& dice, const std::vector<size_t>& extents, unsigned split, int ranks) {
  Field field{{std::vector<size_t>(extents.size()), extents, {}}};
  for (size_t cuts = dice.between(0, 2 * ranks + 2); cuts > 0; --cuts) {
    const size_t d = dice.between(0, extents.size() - 1), chosen = dice.between(0, field.size() - 1);
    if ((split >> d & 1) == 0) continue;
    Brick rest = field[chosen];
    field[chosen].upper[d] = rest.lower[d] = dice.between(rest.lower[d], rest.upper[d]);
    field.push_back(rest);
  }
  dice.shuffle(field);
  for (Brick& brick : field) brick.rank = static_cast<int>(dice.between(0, ranks - 1));
  return field;
}

Field random_field(Dice& dice, const Case& problem, Role side, unsigned allowed, int ranks) {
  const std::vector<size_t> extents = field_extents(problem, side);
  unsigned split = 0;
  while (split == 0) split = allowed & dice.between(1, (1U << extents.size()) - 1);
  if (dice.one_in(2)) return irregular_field(dice, extents, split, ranks);
  Field field = even_field(problem, side, split, ranks * dice.pick({1, 1, 2}));
  for (Brick& brick : field) brick.rank %= ranks;
  return field;
}

// The same rows in the output.
Field mirrored(Field field, const Case& problem) {
  for (Brick& brick : field) {
    if (problem.is_real_fft()) brick.upper[0] = field_extents(problem, output)[0];
  }
  return field;
}

Case random_field_transform(Dice& dice, size_t ranks, bool roomy) {
  Case problem;
  problem.kind = static_cast<wavefft_kind>(dice.between(0, 3));
  problem.format = dice.pick({Format::f32, Format::f64});
  problem.in_place = dice.one_in(3);
  std::vector<size_t> lengths(dice.pick({1, 2, 2, 3, 3, 3}));
  const size_t least = lengths.size() == 2 ? 32 * ranks : 16;
  for (size_t& length : lengths) length = roomy ? dice.between(least, least + 17) : dice.any_magnitude(40);
  const size_t batch = lengths.size() == 1 ? dice.between(roomy ? 64 : 1, 99) : dice.pick({1, 1, 2, 5});
  problem.scale = dice.pick({1.0, 1.0, -0.375});
  return reshaped(problem, lengths, batch);
}

// In place, a brick whose rows are padded to hold their spectra.
void share_rows(Brick& in, Brick& out, const Case& problem, Dice& dice) {
  Brick& complex = problem.is_r2c() ? out : in;
  Brick& other = &complex == &in ? out : in;
  set_strides(complex, natural_order(in.lower.size()), [&] { return dice.pick({0, 0, 3}); });
  other.strides = complex.strides;
  for (size_t d = 1; d < other.strides.size() && problem.is_real_fft(); ++d) other.strides[d] *= 2;
}

void place_bricks(Dice& dice, FieldCase& test, int ranks, int devices) {
  for (Field& field : test.fields) {
    const bool is_plain = dice.one_in(2);
    std::vector<int> counts(ranks);
    for (Brick& brick : field) {
      std::vector<size_t> order = natural_order(brick.lower.size());
      if (!is_plain && dice.one_in(2)) dice.shuffle(order);
      set_strides(brick, order, [&] { return is_plain ? 0 : dice.pick({0, 1, 5}); });
      brick.device = test.problem.in_place ? counts[brick.rank]++ % devices
                                           : static_cast<int>(dice.between(0, devices - 1));
    }
  }
}

bool is_one_long_transform(const Case& problem) {
  const Dimension& axis = problem.dimensions[0];
  return problem.kind <= wavefft_kind_real_inverse && problem.lengths().size() == 1 && axis.length > 16 &&
         problem.batch() < 3 && axis.transform == wavefft_transform_fourier && !problem.has_windows();
}

Case random_extended_for_bricks(Dice& dice) {
  for (const bool wants_long = dice.one_in(6);;) {
    const uint64_t seed = dice.between(0, UINT32_MAX);
    Case problem =
        wants_long || dice.one_in(4) ? random_composite(seed, 8192) : random_extended(seed, 1, 4096)[0];
    std::stable_partition(problem.dimensions.begin(), problem.dimensions.end(),
                          [](const Dimension& d) { return !d.is_loop; });
    if (problem.dimensions.size() > 8 || (wants_long && !is_one_long_transform(problem))) continue;
    const bool in_place = std::exchange(problem.in_place, false);
    for (const Role side : {input, output}) pack(problem, side, natural_order(problem.dimensions.size()));
    clear_absent_strides(problem);
    problem.in_place = in_place;
    if (dice.one_in(8)) problem.exchange = problem.arithmetic() == Format::f64 ? Format::f32 : Format::bf16;
    return problem;
  }
}

}  // namespace

FieldCase random_extended_field_case(uint64_t seed, int ranks, int devices) {
  Dice dice(seed);
  FieldCase test{random_extended_for_bricks(dice), {}};
  for (const Role side : {input, output})
    test.fields.at(side) = random_field(dice, test.problem, side, ~0U, ranks);
  if (field_extents(test.problem, input) == field_extents(test.problem, output) && dice.one_in(3))
    test.fields[output] = test.fields[input];
  place_bricks(dice, test, ranks, devices);
  return test;
}

FieldCase random_field_case(uint64_t seed, int ranks, int devices, bool roomy) {
  Dice dice(seed);
  FieldCase test{random_field_transform(dice, ranks, roomy), {}};
  const Case& problem = test.problem;
  const bool is_mirrored = dice.one_in(4);
  test.fields[0] =
      random_field(dice, problem, input, is_mirrored && problem.is_real_fft() ? ~1U : ~0U, ranks);
  test.fields[1] =
      is_mirrored ? mirrored(test.fields[0], problem) : random_field(dice, problem, output, ~0U, ranks);
  place_bricks(dice, test, ranks, devices);
  if (is_mirrored && problem.in_place && !dice.one_in(4)) {
    for (size_t i = 0; i < test.fields[0].size(); ++i)
      share_rows(test.fields[0][i], test.fields[1][i], problem, dice);
    if (dice.one_in(2)) test.is_given.at(dice.between(0, 1)) = false;
  }
  return test;
}

}  // namespace wavefft::client
