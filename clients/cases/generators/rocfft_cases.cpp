#include "cases/generators/generators.h"

#include <algorithm>
#include <sstream>

#include "cases/generators/dice.h"
#include "cases/grammar.h"

namespace wavefft::client {
namespace {

// With room for the extents of this side.
void lay_out(const Case& problem, Role side, const Arrangement& arrangement, Layout& layout) {
  std::vector<size_t> extents = array_of(problem, side).lengths;
  extents.push_back(problem.batch());
  const size_t rank = extents.size() - 1;
  layout.strides.resize(rank);
  size_t stride = arrangement.step;
  for (const size_t axis : arrangement.order) {
    (axis == rank ? layout.distance : layout.strides.at(axis)) = stride;
    stride = stride * extents[axis] + arrangement.padding;
  }
}

Arrangement random_arrangement(Dice& dice, size_t rank) {
  Arrangement arrangement{natural_order(rank + 1)};
  if (dice.one_in(2)) dice.shuffle(arrangement.order);
  if (dice.one_in(4)) arrangement.step = dice.between(2, 3);
  if (dice.one_in(2)) arrangement.padding = dice.between(1, 5);
  return arrangement;
}

void choose_layout(Dice& dice, Case& problem) {
  const bool real_in = problem.is_real(input), real_out = problem.is_real(output);
  problem.in.planar = !real_in && dice.one_in(4);
  problem.out.planar = !real_out && dice.one_in(4);
  if (problem.in_place) problem.in.planar = problem.out.planar = problem.in.planar && !real_out;

  if (!dice.one_in(4)) {
    const Arrangement in = random_arrangement(dice, problem.lengths().size());
    problem = arranged(problem, in, random_arrangement(dice, problem.lengths().size()));
    if (!problem.in_place && dice.one_in(10)) problem.in.distance = dice.between(1, 9);  // inputs may overlap
  }
  if (!problem.is_transpose() && dice.one_in(4)) {
    for (size_t plane = 0; plane < 2; ++plane) {
      const size_t offset = dice.between(0, 9);
      problem.in.offsets.at(plane) = problem.in_place && real_in ? 2 * offset : offset;
      problem.out.offsets.at(plane) = !problem.in_place ? dice.between(0, 9) : real_out ? 2 * offset : offset;
    }
  }
  problem.misalign = dice.one_in(5);
}

}  // namespace

Cases expand(std::initializer_list<std::string> patterns) {
  Cases cases;
  for (const std::string& pattern : patterns) {
    std::vector<std::string> lines{""};
    std::istringstream words(pattern);
    for (std::string word; words >> word;) {
      std::vector<std::string> longer;
      for (const std::string& alternative : grammar::split(word, '|')) {
        for (const std::string& line : lines) (longer.emplace_back(line) += ' ') += alternative;
      }
      lines = std::move(longer);
    }
    for (const std::string& line : lines) cases.push_back(parse_case(line));
  }
  return cases;
}

Case arranged(Case problem, Arrangement in, const Arrangement& out) {
  if (!problem.in_place || !problem.is_real_fft()) {
    lay_out(problem, input, in, problem.in);
    lay_out(problem, output, problem.in_place ? in : out, problem.out);
    return resolved(problem);
  }
  std::stable_partition(in.order.begin(), in.order.end(), [](size_t axis) { return axis == 0; });
  in.step = 1;
  for (Layout* layout : {&problem.in, &problem.out})
    lay_out(problem, problem.is_r2c() ? output : input, in, *layout);
  Layout& real = problem.is_r2c() ? problem.in : problem.out;
  for (size_t axis = 1; axis < real.strides.size(); ++axis) real.strides[axis] *= 2;
  real.distance *= 2;
  return resolved(problem);
}

Case random_transform(uint64_t seed, size_t most_points) {
  Dice dice(seed);
  Case problem;
  if (dice.one_in(12)) {
    problem.kind = wavefft_kind_copy;
    problem.in.real = problem.out.real = dice.pick({true, false});
  } else {
    problem.kind = static_cast<wavefft_kind>(dice.between(0, 3));
  }
  problem.format = dice.pick({Format::f32, Format::f64});
  if (!problem.is_transpose()) {
    if (dice.one_in(6)) problem.format = Format::f16;
    problem.in_place = dice.one_in(3);
    if (dice.one_in(4)) problem.scale = dice.pick({0.5, -1.0, 0.1, 3.0});
  }
  std::vector<size_t> lengths(problem.is_transpose() ? 2 : dice.between(1, 3));
  size_t room = most_points;
  for (size_t& length : lengths) room /= length = random_length(dice, room);
  dice.shuffle(lengths);
  problem =
      reshaped(problem, lengths, dice.one_in(4) ? 1 : dice.any_magnitude(std::clamp<size_t>(room, 3, 300)));
  choose_layout(dice, problem);
  return resolved(problem);
}

}  // namespace wavefft::client
