#include "distributed/planning/given_fields.h"

#include <utility>

#include "device/device.h"
#include "problem/validate.h"

namespace wavefft::distributed {
namespace {

// The checks that a local plan makes of one side: how far it reaches, and that no output is written twice.
void check_strides(const Distribution& own, const Brick& brick, bool is_input) {
  Problem copy;
  copy.kind = Kind::copy;
  copy.accumulates = !is_input && own.problem.accumulates;
  (is_input ? copy.in : copy.out).factor = own.side(is_input).factor;
  const Index packed = packed_strides(brick.box, natural_order);
  const bool is_written = !is_input || own.problem.in_place;
  for (int d = 0; d < own.dimensions(); ++d) {
    Axis& loop = copy.loops.emplace_back(Axis{brick.box.extent(d), packed[d], packed[d]});
    (is_written ? loop.out_stride : loop.in_stride) = brick.data.strides[d];
    (is_input ? loop.in_factor_stride : loop.out_factor_stride) = brick.factor.strides[d];
  }
  validate(copy);
}

Brick checked_brick(const Distribution& own, const GivenBrick& given, bool is_input) {
  const Index extents = own.stored_extents(is_input);
  const auto dimensions = static_cast<size_t>(own.dimensions());
  const auto* const left_out = extents.begin() + std::min(given.dimensions, dimensions);
  require(given.dimensions >= own.problem.axes.size() && given.dimensions <= dimensions &&
              std::equal(left_out, extents.end(), ones.begin()),
          Fault::failure, "it has ", given.dimensions, " dimensions, but needs ", dimensions,
          ", for the axes and then the batch");
  Brick brick{{{}, ones}, {0, given.device}};
  for (size_t d = 0; d < given.dimensions; ++d) {
    const size_t lower = given.lower.at(d), upper = given.upper.at(d);
    require(lower <= upper && upper <= static_cast<size_t>(extents[d]), Fault::failure, "it spans [", lower,
            ", ", upper, ") of dimension ", d, ", which is not inside the field's [0, ", extents[d], ")");
    brick.box.lower[d] = static_cast<int64_t>(lower);
    brick.box.upper[d] = static_cast<int64_t>(upper);
    brick.data.strides[d] = upper - lower > 1 ? given.strides.at(d) : 1;
  }
  if (brick.box.volume() != 0) device_at(given.device);
  return brick;
}

void lay_out_factor(const Distribution& own, Axes packed_axes, bool is_input, Brick& brick) {
  const Index packed = packed_strides(brick.box, natural_order);
  for (int d = 0; d < own.dimensions(); ++d) {
    const Axis& axis = own.dimension(d);
    brick.factor.strides[d] = has(packed_axes, d) ? packed[d]
                              : is_input          ? axis.in_factor_stride
                                                  : axis.out_factor_stride;
  }
}

Field checked_field(const Distribution& own, const GivenField& given, Axes packed_factor_axes,
                    bool is_input) {
  Field field;
  for (const GivenBrick& one : given) {
    try {
      Brick brick = checked_brick(own, one, is_input);
      lay_out_factor(own, packed_factor_axes, is_input, brick);
      if (brick.box.volume() != 0) check_strides(own, brick, is_input);
      field.push_back(brick);
    } catch (const Error& error) {
      fail(error.fault(), side_name(is_input), " brick ", field.size(), ": ", error.what());
    }
  }
  return field;
}

// A side with no field is one brick on the current device.
Field whole_side(const Distribution& own, bool is_input) {
  Brick brick{{{}, own.stored_extents(is_input)}, {0, current_device().ordinal()}};
  for (int d = 0; d < own.dimensions(); ++d)
    brick.data.strides[d] = is_input ? own.dimension(d).in_stride : own.dimension(d).out_stride;
  lay_out_factor(own, 0, is_input, brick);
  check_strides(own, brick, is_input);
  return {brick};
}

// In place with one field, the other side has the same rows.
Field same_rows(const Distribution& own, Field field, bool to_input) {
  if (!own.halves()) return field;
  const bool to_reals = own.side(to_input).storage == Storage::real;
  for (Brick& brick : field) {
    if (brick.box.volume() == 0) continue;
    Index& strides = brick.data.strides;
    bool has_padded_rows = brick.box.extent(0) == own.stored_extents(!to_input)[0] && strides[0] == 1;
    brick.box.upper[0] = own.stored_extents(to_input)[0];
    for (int d = 1; d < field_rank; ++d) {
      has_padded_rows &= to_reals || brick.box.extent(d) == 1 || strides[d] % 2 == 0;
      strides[d] = to_reals ? strides[d] * 2 : strides[d] / 2;
    }
    require(
        has_padded_rows, Fault::failure,
        "in place with one field, a real transform needs bricks of whole rows, with a first stride of 1 and "
        "even real strides; otherwise give both fields");
    check_strides(own, brick, to_input);
  }
  return field;
}

void set_fields(Distribution& own, const GivenFields& given) {
  for (const bool is_input : {true, false}) {
    const std::vector<GivenField>& fields = is_input ? given.in : given.out;
    const bool is_implied = own.problem.in_place && !(is_input ? given.out : given.in).empty();
    require(fields.size() <= 1, Fault::failure, "the ", side_name(is_input), " has ", fields.size(),
            " fields, but may have only one");
    require(!fields.empty() || is_implied || !given.has_ranks, Fault::failure,
            "with a communicator, every rank must add an ", side_name(is_input),
            " field, if only an empty one");
    if (!fields.empty() || !is_implied) {
      (is_input ? own.in : own.out) =
          fields.empty()
              ? whole_side(own, is_input)
              : checked_field(own, fields[0], given.packed_factor_axes.at(is_input ? 0 : 1), is_input);
    }
  }
  if (!own.problem.in_place) return;
  if (given.in.empty()) own.in = same_rows(own, own.out, true);
  if (given.out.empty()) own.out = same_rows(own, own.in, false);
  for (size_t k = 0; k < std::min(own.in.size(), own.out.size()); ++k) {
    require(
        own.in[k].owner == own.out[k].owner || own.in[k].box.volume() == 0 || own.out[k].box.volume() == 0,
        Fault::failure, "in place, input brick ", k, " and output brick ", k,
        " share a buffer, but are on different devices");
  }
}

// A local plan's checks, but for those of its layout. The data passes through work memory, so the two sides
// of a brick need not be alike even in place.
void check_features(const Distribution& own) {
  const Problem& problem = own.problem;
  require(own.dimensions() <= most_dimensions, Fault::dimensions, "there are ", own.dimensions(),
          " axes and loops, but bricks have at most ", most_dimensions);
  require(!problem.in.calls_back() && !problem.out.calls_back(), Fault::unsupported,
          "callbacks cannot be used with fields");
  require(!problem.in_place || plane_count(problem.in) == plane_count(problem.out), Fault::array_type,
          "in place, one array type cannot be planar unless the other is too");
  require(!problem.in_place || !problem.accumulates, Fault::unsupported,
          "a result cannot be accumulated in place");
  require(problem.arithmetic() != Precision::f64 || own.exchange.value_or(Precision::f64) >= Precision::f32,
          Fault::unsupported, "an exchange format of 16 bits cannot be mixed with double precision");
  validate(without_layout(problem));
}

}  // namespace

GivenBrick given_brick(size_t dimensions, const size_t* lower, const size_t* upper, int device) {
  GivenBrick brick{dimensions, {}, {}, {}, device};
  size_t stride = 1;
  for (size_t d = 0; d < std::min<size_t>(dimensions, most_dimensions); ++d) {
    brick.lower.at(d) = lower[d];
    brick.upper.at(d) = upper[d];
    brick.strides.at(d) = static_cast<int64_t>(std::exchange(stride, stride * (upper[d] - lower[d])));
  }
  return brick;
}

Problem without_layout(Problem problem) {
  problem.in_place = problem.may_overwrite_input = false;
  problem.in.offsets = problem.out.offsets = {};
  int64_t in = 1, out = 1;
  for (auto* list : {&problem.axes, &problem.loops}) {
    for (Axis& axis : *list) {
      axis.in_stride = std::exchange(in, in * stored_extent(problem, axis, true));
      axis.out_stride = std::exchange(out, out * stored_extent(problem, axis, false));
      axis.in_factor_stride = axis.out_factor_stride = 0;
      axis.spectrum_stride = axis.spectrum_stride != 0 ? 1 : 0;
    }
  }
  return problem;
}

Distribution distribution_of(const Problem& problem, const GivenFields& given) {
  Distribution own;
  own.problem = problem;
  own.exchange = given.exchange;
  check_features(own);
  set_fields(own, given);
  return own;
}

}  // namespace wavefft::distributed
