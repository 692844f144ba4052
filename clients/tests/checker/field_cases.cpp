#include <gtest/gtest.h>

#include <numeric>

#include "checker/dice.h"
#include "checker/field_trial.h"

namespace wavefft::client {
namespace {

bool is_real_side(const Transform& transform, int side) {
  return transform.operation == (side == 0 ? Operation::r2c : Operation::c2r);
}

void set_strides(TestBrick& brick, const std::vector<size_t>& order, const std::function<size_t()>& padding) {
  brick.strides.resize(order.size());
  size_t next = 1;
  for (const size_t d : order) {
    brick.strides[d] = next;
    next = next * std::max<size_t>(1, brick.upper[d] - brick.lower[d]) + padding();
  }
}

std::vector<size_t> natural_order(size_t count) {
  std::vector<size_t> order(count);
  std::iota(order.begin(), order.end(), 0);
  return order;
}

// Cuts one brick after another in two, anywhere along a dimension of `split`. A cut may leave an empty brick.
TestField irregular_field(Dice& dice, const std::vector<size_t>& extents, unsigned split, int ranks) {
  TestField field{{std::vector<size_t>(extents.size()), extents, {}}};
  for (size_t cuts = dice.between(0, 2 * ranks + 2); cuts > 0; --cuts) {
    const size_t d = dice.between(0, extents.size() - 1), chosen = dice.between(0, field.size() - 1);
    if ((split >> d & 1) == 0) continue;
    TestBrick rest = field[chosen];
    field[chosen].upper[d] = rest.lower[d] = dice.between(rest.lower[d], rest.upper[d]);
    field.push_back(rest);
  }
  dice.shuffle(field);
  for (TestBrick& brick : field) brick.rank = static_cast<int>(dice.between(0, ranks - 1));
  return field;
}

TestField random_field(Dice& dice, const Transform& transform, int side, unsigned allowed, int ranks) {
  const std::vector<size_t> extents = field_extents(transform, side);
  unsigned split = 0;
  while (split == 0) split = allowed & dice.between(1, (1U << extents.size()) - 1);
  if (dice.one_in(2)) return irregular_field(dice, extents, split, ranks);
  TestField field = even_field(transform, side, split, ranks * dice.pick({1, 1, 2}));
  for (TestBrick& brick : field) brick.rank %= ranks;
  return field;
}

// The same rows on the other side of the transform.
TestField mirrored(TestField field, const Transform& transform, int side) {
  for (TestBrick& brick : field) {
    if (transform.is_real_fft()) brick.upper[0] = field_extents(transform, side)[0];
  }
  return field;
}

Transform random_field_transform(Dice& dice, size_t ranks, bool roomy) {
  Transform transform;
  transform.operation = static_cast<Operation>(dice.between(0, 3));
  transform.precision = dice.pick({rocfft_precision_single, rocfft_precision_double});
  transform.in_place = dice.one_in(3);
  transform.lengths.resize(dice.pick({1, 2, 2, 3, 3, 3}));
  const size_t least = transform.lengths.size() == 2 ? 32 * ranks : 16;
  for (size_t& length : transform.lengths)
    length = roomy ? dice.between(least, least + 17) : dice.any_magnitude(40);
  transform.batch =
      transform.lengths.size() == 1 ? dice.between(roomy ? 64 : 1, 99) : dice.pick({1, 1, 2, 5});
  transform.scale = dice.pick({1.0, 1.0, -0.375});
  return transform;
}

// In place, a brick whose rows are padded to hold their spectra.
void share_rows(TestBrick& in, TestBrick& out, const Transform& transform, Dice& dice) {
  TestBrick& complex = is_real_side(transform, 0) ? out : in;
  TestBrick& other = &complex == &in ? out : in;
  set_strides(complex, natural_order(in.lower.size()), [&] { return dice.pick({0, 0, 3}); });
  other.strides = complex.strides;
  for (size_t d = 1; d < other.strides.size() && transform.is_real_fft(); ++d) other.strides[d] *= 2;
}

}  // namespace

size_t TestBrick::volume() const {
  size_t elements = 1;
  for (size_t d = 0; d < lower.size(); ++d) elements *= upper[d] - lower[d];
  return elements;
}

std::vector<size_t> field_extents(const Transform& transform, int side) {
  std::vector<size_t> extents = transform.lengths;
  if (transform.is_real_fft() && !is_real_side(transform, side)) extents[0] = extents[0] / 2 + 1;
  extents.push_back(transform.batch);
  return extents;
}

TestField even_field(const Transform& transform, int side, unsigned split, int ranks) {
  const std::vector<size_t> extents = field_extents(transform, side);
  TestField field;
  for (int rank = 0; rank < ranks; ++rank) {
    TestBrick& brick = field.emplace_back(TestBrick{extents, extents, {}, rank});
    require_success(wavefft_get_even_box(extents.size(), extents.data(), split, ranks, rank,
                                         brick.lower.data(), brick.upper.data()));
    set_strides(brick, natural_order(extents.size()), [] { return 0; });
  }
  return field;
}

FieldCase even_case(const std::string& line, unsigned in_split, unsigned out_split, int ranks) {
  const Transform transform = parse_transform(line);
  return {transform, {even_field(transform, 0, in_split, ranks), even_field(transform, 1, out_split, ranks)}};
}

FieldCase random_field_case(uint64_t seed, int ranks, int devices, bool roomy) {
  Dice dice(seed);
  FieldCase test{random_field_transform(dice, ranks, roomy), {}};
  const Transform& transform = test.transform;
  const bool is_mirrored = dice.one_in(4);
  test.fields[0] =
      random_field(dice, transform, 0, is_mirrored && transform.is_real_fft() ? ~1U : ~0U, ranks);
  test.fields[1] =
      is_mirrored ? mirrored(test.fields[0], transform, 1) : random_field(dice, transform, 1, ~0U, ranks);
  for (TestField& field : test.fields) {
    const bool is_plain = dice.one_in(2);
    std::vector<int> counts(ranks);
    for (TestBrick& brick : field) {
      std::vector<size_t> order = natural_order(brick.lower.size());
      if (!is_plain && dice.one_in(2)) dice.shuffle(order);
      set_strides(brick, order, [&] { return is_plain ? 0 : dice.pick({0, 1, 5}); });
      brick.device = transform.in_place ? counts[brick.rank]++ % devices
                                        : static_cast<int>(dice.between(0, devices - 1));
    }
  }
  if (is_mirrored && transform.in_place && !dice.one_in(4)) {
    for (size_t i = 0; i < test.fields[0].size(); ++i)
      share_rows(test.fields[0][i], test.fields[1][i], transform, dice);
    if (dice.one_in(2)) test.is_given.at(dice.between(0, 1)) = false;
  }
  return test;
}

std::string to_text(const FieldCase& test) {
  std::string text = to_line(test.transform);
  for (const int side : {0, 1}) {
    for (const TestBrick& brick : test.fields.at(side)) {
      text += std::string(side == 0 ? "\nin " : "\nout ") + (test.is_given.at(side) ? "" : "(not given) ") +
              testing::PrintToString(
                  std::make_tuple(brick.lower, brick.upper, brick.strides, brick.rank, brick.device));
    }
  }
  return text;
}

size_t share_bytes(const FieldCase& test, int rank, int ranks) {
  size_t most = 0;
  for (const int side : {0, 1}) {
    size_t own = 0, all = 0;
    for (const TestBrick& brick : test.fields.at(side)) {
      const size_t bytes = brick.volume() * scalar_bytes(test.transform.precision) *
                           (is_real_side(test.transform, side) ? 1 : 2);
      all += bytes;
      own += brick.rank == rank ? bytes : 0;
    }
    most = std::max({most, own, all / ranks});
  }
  return most;
}

}  // namespace wavefft::client
