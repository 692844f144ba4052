#include "distributed/planning/given_fields.h"

#include "device/device.h"
#include "problem/validate.h"

namespace wavefft::distributed {
namespace {

// The checks that a local plan makes of one side: how far it reaches, and that no output is written twice.
void check_strides(const Distribution& own, const Brick& brick, bool is_input) {
  Problem copy;
  copy.kind = Kind::copy;
  const Index packed = packed_strides(brick.box, natural_order);
  const bool is_written = !is_input || own.in_place;
  for (int d = 0; d < field_rank; ++d) {
    copy.loops.push_back({brick.box.extent(d), is_written ? packed[d] : brick.strides[d],
                          is_written ? brick.strides[d] : packed[d]});
  }
  validate(copy);
}

Brick checked_brick(const Distribution& own, const GivenBrick& given, bool is_input) {
  const auto dimensions = static_cast<size_t>(own.dimensions);
  require(given.dimensions == dimensions + 1 ||
              (given.dimensions == dimensions && own.lengths[batch_dimension] == 1),
          Fault::failure, "it has ", given.dimensions, " dimensions, but needs ", dimensions,
          " and the batch");
  const Index extents = own.extents(own.has_real_side(is_input));
  Brick brick{{{}, {1, 1, 1, 1}}, {0, given.device}};
  for (size_t i = 0; i < given.dimensions; ++i) {
    const int d = i == dimensions ? batch_dimension : static_cast<int>(i);
    const size_t lower = given.lower.at(i), upper = given.upper.at(i);
    require(lower <= upper && upper <= static_cast<size_t>(extents[d]), Fault::failure, "it spans [", lower,
            ", ", upper, ") of dimension ", i, ", which is not inside the field's [0, ", extents[d], ")");
    brick.box.lower[d] = static_cast<int64_t>(lower);
    brick.box.upper[d] = static_cast<int64_t>(upper);
    brick.strides[d] =
        checked_step(given.strides.at(i), upper - lower > 1, Fault::strides, concat("stride ", i));
  }
  if (brick.box.volume() == 0) return brick;
  device_at(given.device);
  check_strides(own, brick, is_input);
  return brick;
}

Field checked_field(const Distribution& own, const GivenField& given, bool is_input) {
  Field field;
  for (const GivenBrick& brick : given) {
    try {
      field.push_back(checked_brick(own, brick, is_input));
    } catch (const Error& error) {
      fail(error.fault(), side_name(is_input), " brick ", field.size(), ": ", error.what());
    }
  }
  return field;
}

// A side with no field is one brick on the current device.
Field whole_side(const Distribution& own, const Problem& problem, bool is_input) {
  Brick brick{{{}, own.extents(own.has_real_side(is_input))}, {0, current_device().ordinal()}};
  const auto stride = is_input ? &Axis::in_stride : &Axis::out_stride;
  for (int d = 0; d < own.dimensions; ++d) brick.strides[d] = problem.axes[d].*stride;
  brick.strides[batch_dimension] = problem.loops[0].*stride;
  brick.offset = (is_input ? problem.in : problem.out).offsets[0];
  check_strides(own, brick, is_input);
  return {brick};
}

// In place with one field, the other side has the same rows.
Field same_rows(const Distribution& own, Field field, bool to_input) {
  if (!own.is_real()) return field;
  const bool to_reals = own.has_real_side(to_input);
  for (Brick& brick : field) {
    if (brick.box.volume() == 0) continue;
    bool has_padded_rows = brick.box.extent(0) == own.extents(!to_reals)[0] &&
                           (brick.strides[0] == 1 || brick.box.extent(0) == 1);
    brick.box.upper[0] = own.extents(to_reals)[0];
    brick.strides[0] = 1;
    for (int d = 1; d < field_rank; ++d) {
      has_padded_rows &= to_reals || brick.box.extent(d) == 1 || brick.strides[d] % 2 == 0;
      brick.strides[d] = to_reals ? brick.strides[d] * 2 : brick.strides[d] / 2;
    }
    require(
        has_padded_rows, Fault::failure,
        "in place with one field, a real transform needs bricks of whole rows, with a first stride of 1 and "
        "even real strides; otherwise give both fields");
    check_strides(own, brick, to_input);
  }
  return field;
}

void set_fields(Distribution& own, const GivenFields& given, const Problem& problem) {
  for (const bool is_input : {true, false}) {
    const std::vector<GivenField>& fields = is_input ? given.in : given.out;
    const bool is_implied = own.in_place && !(is_input ? given.out : given.in).empty();
    require(fields.size() <= 1, Fault::failure, "the ", side_name(is_input), " has ", fields.size(),
            " fields, but may have only one");
    require(!fields.empty() || is_implied || !given.has_ranks, Fault::failure,
            "with a communicator, every rank must add an ", side_name(is_input),
            " field, if only an empty one");
    if (!fields.empty() || !is_implied) {
      (is_input ? own.in : own.out) =
          fields.empty() ? whole_side(own, problem, is_input) : checked_field(own, fields[0], is_input);
    }
  }
  if (!own.in_place) return;
  if (given.in.empty()) own.in = same_rows(own, own.out, true);
  if (given.out.empty()) own.out = same_rows(own, own.in, false);
  for (size_t k = 0; k < std::min(own.in.size(), own.out.size()); ++k) {
    require(
        own.in[k].owner == own.out[k].owner || own.in[k].box.volume() == 0 || own.out[k].box.volume() == 0,
        Fault::failure, "in place, input brick ", k, " and output brick ", k,
        " share a buffer, but are on different devices");
  }
}

}  // namespace

Distribution distribution_of(const Problem& problem, const GivenFields& given) {
  require(plane_count(problem.in) == 1 && plane_count(problem.out) == 1, Fault::array_type,
          "fields cannot be used with planar data");
  require(problem.precision >= Precision::f32, Fault::unsupported,
          "fields cannot be used with half precision");
  Distribution own;
  own.kind = problem.kind;
  own.precision = problem.precision;
  own.in_place = problem.in_place;
  own.scale = problem.scale;
  own.dimensions = static_cast<int>(problem.axes.size());
  for (int d = 0; d < own.dimensions; ++d) own.lengths[d] = problem.axes[d].length;
  own.lengths[batch_dimension] = problem.loops[0].length;
  set_fields(own, given, problem);
  return own;
}

}  // namespace wavefft::distributed
