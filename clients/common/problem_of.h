#pragma once

#include "api/rocfft/handles.h"
#include "common/extended.h"
#include "common/transform.h"
#include "problem/validate.h"

namespace wavefft::client {

// For clients that call the planner themselves.
inline Problem problem_of(const Transform& transform) {
  const Array in = client::input_array(transform);
  const Array out = client::output_array(transform);
  const auto side = [](const Array& array) {
    return Side{array.real     ? Storage::real
                : array.planar ? Storage::planar
                               : Storage::interleaved,
                {static_cast<int64_t>(array.offsets[0]), static_cast<int64_t>(array.offsets[1])}};
  };
  const auto axis = [](size_t length, size_t in_stride, size_t out_stride) {
    return Axis{static_cast<int64_t>(length), static_cast<int64_t>(in_stride),
                static_cast<int64_t>(out_stride)};
  };
  Problem problem;
  problem.kind = transform.is_transpose() ? Kind::copy : static_cast<Kind>(transform.operation);
  problem.precision = in.scalar_bytes == 2   ? Precision::f16
                      : in.scalar_bytes == 4 ? Precision::f32
                                             : Precision::f64;
  problem.in_place = transform.in_place;
  problem.in = side(in);
  problem.out = side(out);
  problem.loops = {axis(transform.batch, in.distance, out.distance)};
  for (size_t i = 0; i < transform.lengths.size(); ++i) {
    (transform.is_transpose() ? problem.loops : problem.axes)
        .push_back(
            axis(transform.lengths[i], in.strides[i], out.strides[transform.is_transpose() ? 1 - i : i]));
  }
  if (transform.is_real_fft()) problem.axes[0].kind = AxisKind::halved;
  validate(problem);
  return problem;
}

inline Problem problem_of(const Extended& extended) {
  Problem problem = to_problem(*describe(extended).get());
  validate(problem);
  return problem;
}

}  // namespace wavefft::client
