#include "checker/cases.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <sstream>

#include "checker/dice.h"

namespace wavefft::client {
namespace {

void lay_out(const Array& array, const Arrangement& arrangement, Layout& layout) {
  const size_t rank = array.lengths.size();
  layout.strides.resize(rank);
  size_t stride = arrangement.step;
  for (const size_t axis : arrangement.order) {
    (axis == rank ? layout.distance : layout.strides.at(axis)) = stride;
    stride = stride * (axis == rank ? array.batch : array.lengths[axis]) + arrangement.padding;
  }
}

template <class T>
void shuffle(Dice& dice, std::vector<T>& values) {
  for (size_t i = 1; i < values.size(); ++i) std::swap(values[i], values[dice.between(0, i)]);
}

Arrangement random_arrangement(Dice& dice, size_t rank) {
  Arrangement arrangement{std::vector<size_t>(rank + 1)};
  std::iota(arrangement.order.begin(), arrangement.order.end(), 0);
  if (dice.one_in(2)) shuffle(dice, arrangement.order);
  if (dice.one_in(4)) arrangement.step = dice.between(2, 3);
  if (dice.one_in(2)) arrangement.padding = dice.between(1, 5);
  return arrangement;
}

void choose_layout(Dice& dice, Transform& transform) {
  const bool real_in = input_array(transform).real, real_out = output_array(transform).real;
  transform.in.planar = !real_in && dice.one_in(4);
  transform.out.planar = !real_out && dice.one_in(4);
  if (transform.in_place) transform.in.planar = transform.out.planar = transform.in.planar && !real_out;

  if (!dice.one_in(4)) {
    const Arrangement in = random_arrangement(dice, transform.lengths.size());
    transform = arranged(transform, in, random_arrangement(dice, transform.lengths.size()));
    if (!transform.in_place && dice.one_in(10))
      transform.in.distance = dice.between(1, 9);  // inputs may overlap
  }
  if (!transform.is_transpose() && dice.one_in(4)) {
    for (size_t plane = 0; plane < 2; ++plane) {
      const size_t offset = dice.between(0, 9);
      transform.in.offsets.at(plane) = transform.in_place && real_in ? 2 * offset : offset;
      transform.out.offsets.at(plane) = !transform.in_place ? dice.between(0, 9)
                                        : real_out          ? 2 * offset
                                                            : offset;
    }
  }
  transform.misalign = dice.one_in(5);
}

}  // namespace

std::vector<std::string> spelled_lines(std::initializer_list<std::string> patterns) {
  std::vector<std::string> all;
  for (const std::string& pattern : patterns) {
    std::vector<std::string> lines{""};
    std::istringstream words(pattern);
    for (std::string word; words >> word;) {
      std::vector<std::string> longer;
      std::istringstream alternatives(word + '|');
      for (std::string alternative; std::getline(alternatives, alternative, '|');) {
        for (const std::string& line : lines) (longer.emplace_back(line) += ' ') += alternative;
      }
      lines = std::move(longer);
    }
    all.insert(all.end(), lines.begin(), lines.end());
  }
  return all;
}

std::vector<Transform> expand(std::initializer_list<std::string> patterns) {
  std::vector<Transform> cases;
  for (const std::string& line : spelled_lines(patterns)) cases.push_back(parse_transform(line));
  return cases;
}

Transform arranged(Transform transform, Arrangement in, const Arrangement& out) {
  const Array input = input_array(transform), output = output_array(transform);
  if (!transform.in_place || !transform.is_real_fft()) {
    lay_out(input, in, transform.in);
    lay_out(output, transform.in_place ? in : out, transform.out);
    return transform;
  }
  std::stable_partition(in.order.begin(), in.order.end(), [](size_t axis) { return axis == 0; });
  in.step = 1;
  for (Layout* layout : {&transform.in, &transform.out}) lay_out(input.real ? output : input, in, *layout);
  Layout& real = input.real ? transform.in : transform.out;
  for (size_t axis = 1; axis < real.strides.size(); ++axis) real.strides[axis] *= 2;
  real.distance *= 2;
  return transform;
}

Transform random_transform(uint64_t seed, size_t most_elements) {
  Dice dice(seed);
  Transform transform;
  transform.operation = static_cast<Operation>(dice.one_in(12) ? dice.between(4, 5) : dice.between(0, 3));
  transform.precision = dice.pick({rocfft_precision_single, rocfft_precision_double});
  if (!transform.is_transpose()) {
    if (dice.one_in(6)) transform.precision = rocfft_precision_half;
    transform.in_place = dice.one_in(3);
    if (dice.one_in(4)) transform.scale = dice.pick({0.5, -1.0, 0.1, 3.0});
  }
  size_t room = most_elements;
  for (size_t rank = transform.is_transpose() ? 2 : dice.between(1, 3); rank > 0; --rank) {
    room /= transform.lengths.emplace_back(random_length(dice, room));
  }
  shuffle(dice, transform.lengths);
  if (!dice.one_in(4)) transform.batch = dice.any_magnitude(std::clamp<size_t>(room, 3, 300));
  choose_layout(dice, transform);
  return transform;
}

}  // namespace wavefft::client
