// The problems of wavefft.h: their shapes, layouts and options, and planning them.
#include "api/common/log.h"
#include "api/common/problem_text.h"
#include "api/wavefft/request.h"
#include "problem/validate.h"

using namespace wavefft;

namespace {

constexpr std::array kinds{Kind::complex_forward,
                           Kind::complex_inverse,
                           Kind::real_forward,
                           Kind::real_inverse,
                           Kind::copy,
                           Kind::real_to_real,
                           Kind::complex_convolution,
                           Kind::complex_convolution,
                           Kind::real_convolution,
                           Kind::real_convolution};

rocfft_status add(const char* function, std::vector<Axis> Problem::*list, wavefft_problem problem,
                  size_t length, ptrdiff_t in_stride, ptrdiff_t out_stride) {
  const auto arguments =
      std::tie("problem", problem, "length", length, "in_stride", in_stride, "out_stride", out_stride);
  return traced(function, arguments, [&] {
    std::vector<Axis>& axes = problem_in(problem).*list;
    require(list == &Problem::loops || problem->kind != wavefft_kind_copy, Fault::dimensions,
            "a copy has loops only");
    require_room_in(axes);
    axes.push_back({checked_count(length, "length"), checked_stride(in_stride, length > 1, "in_stride"),
                    checked_stride(out_stride, length > 1, "out_stride")});
  });
}

std::string parameters(const wavefft_problem_t& request, const Problem& problem) {
  return concat("precision: ", precision_name(problem.precision), "\nkind: ", name_of(request.kind),
                "\nresult placement: ", problem.in_place ? "inplace" : "notinplace",
                "\narray types: ", name_of(request.array_types[0]), " ", name_of(request.array_types[1]),
                "\nscale factor: ", exact_text(problem.scale), "\n", operator_text(problem),
                axes_text(problem));
}

}  // namespace

rocfft_status wavefft_problem_create(wavefft_problem* problem, wavefft_kind kind, rocfft_precision precision,
                                     rocfft_result_placement placement) {
  const auto arguments =
      std::tie("problem", problem, "kind", kind, "precision", precision, "placement", placement);
  return traced(__func__, arguments, [&] {
    *not_null(problem, "problem") = nullptr;
    require_known(kind, "kind");
    require_known(precision, "precision");
    require_known(placement, "placement");
    auto created = std::make_unique<wavefft_problem_t>();
    created->kind = kind;
    created->problem.kind = kinds.at(kind);
    created->problem.correlates =
        kind == wavefft_kind_complex_correlation || kind == wavefft_kind_real_correlation;
    created->problem.precision = precision_of(precision);
    created->problem.in_place = placement == rocfft_placement_inplace;
    *problem = created.release();
  });
}

rocfft_status wavefft_problem_destroy(wavefft_problem problem) {
  return traced(__func__, std::tie("problem", problem), [&] { delete problem; });
}

rocfft_status wavefft_problem_add_axis(wavefft_problem problem, size_t length, ptrdiff_t in_stride,
                                       ptrdiff_t out_stride) {
  return add(__func__, &Problem::axes, problem, length, in_stride, out_stride);
}

rocfft_status wavefft_problem_add_loop(wavefft_problem problem, size_t length, ptrdiff_t in_stride,
                                       ptrdiff_t out_stride) {
  return add(__func__, &Problem::loops, problem, length, in_stride, out_stride);
}

rocfft_status wavefft_problem_set_array_types(wavefft_problem problem, rocfft_array_type in,
                                              rocfft_array_type out) {
  return traced(__func__, std::tie("problem", problem, "in", in, "out", out), [&] {
    not_null(problem, "problem")->array_types = {
        checked_enum<rocfft_array_type>(raw_value(in), "in", Fault::array_type),
        checked_enum<rocfft_array_type>(raw_value(out), "out", Fault::array_type)};
  });
}

rocfft_status wavefft_problem_set_scale(wavefft_problem problem, double scale) {
  return traced(__func__, std::tie("problem", problem, "scale", scale), [&] {
    require_finite(scale, "scale");
    problem_in(problem).scale = scale;
  });
}

rocfft_status wavefft_problem_set_transform(wavefft_problem problem, size_t axis,
                                            wavefft_transform transform) {
  return traced(__func__, std::tie("problem", problem, "axis", axis, "transform", transform), [&] {
    Axis& chosen = numbered(problem_in(problem).axes, axis, "axis");
    require_known(transform, "transform");
    const bool fourier = transform == wavefft_transform_fourier;
    require(fourier || axis != 0 || !problem->halves() || problem->problem.convolves(), Fault::argument,
            "axis 0 of a ", name_of(problem->kind), " problem is its real Fourier axis, and cannot have ",
            name_of(transform));
    chosen.kind = fourier ? AxisKind::complex : static_cast<AxisKind>(transform + 1);
  });
}

rocfft_status wavefft_problem_set_window(wavefft_problem problem, wavefft_side side, size_t axis,
                                         size_t first, size_t last, wavefft_storage storage) {
  const auto arguments = std::tie("problem", problem, "side", side, "axis", axis, "first", first, "last",
                                  last, "storage", storage);
  return traced(__func__, arguments, [&] {
    Axis& chosen = numbered(problem_in(problem).axes, axis, "axis");
    require_known(side, "side");
    require_known(storage, "storage");
    const auto length = static_cast<size_t>(chosen.length);
    require(first <= length && last <= length - first && first + last > 0, Fault::argument, "first is ",
            first, " and last is ", last, ", but together they must be from 1 to the length, ", length);
    (side == wavefft_side_input ? chosen.in_window : chosen.out_window) = {
        static_cast<int64_t>(first), static_cast<int64_t>(last), storage == wavefft_storage_compact};
  });
}

rocfft_status wavefft_problem_set_resampling(wavefft_problem problem, size_t axis, size_t length) {
  return traced(__func__, std::tie("problem", problem, "axis", axis, "length", length), [&] {
    const int64_t own = numbered(problem_in(problem).axes, axis, "axis").length;
    require(problem->problem.kind <= Kind::real_inverse, Fault::argument, "a ", name_of(problem->kind),
            " problem has no side with frequencies to resample");
    require(checked_count(length, "length") <= own, Fault::argument, "length is ", length,
            ", but the axis has only ", own, "; it is the longer transform that resamples");
    problem->resampled_lengths.at(axis) = length;
  });
}

rocfft_status wavefft_problem_set_format(wavefft_problem problem, wavefft_side side, wavefft_format format) {
  return traced(__func__, std::tie("problem", problem, "side", side, "format", format), [&] {
    Side& chosen = side_in(problem, side);
    require_known(format, "format");
    chosen.precision = static_cast<Precision>(format);
  });
}

rocfft_status wavefft_problem_set_half_format(wavefft_problem problem, wavefft_half_format format) {
  return traced(__func__, std::tie("problem", problem, "format", format), [&] {
    Precision& precision = problem_in(problem).precision;
    require_known(format, "format");
    require(scalar_bytes(precision) == 2, Fault::argument, "the problem's precision is not half");
    precision = format == wavefft_half_format_bfloat16 ? Precision::bf16 : Precision::f16;
  });
}

rocfft_status wavefft_problem_set_overwrite_input(wavefft_problem problem, int allowed) {
  return traced(__func__, std::tie("problem", problem, "allowed", allowed),
                [&] { problem_in(problem).may_overwrite_input = allowed != 0; });
}

rocfft_status wavefft_problem_set_callback_source(wavefft_problem problem, wavefft_side side,
                                                  const char* source) {
  const void* const address = source;
  return traced(__func__, std::tie("problem", problem, "side", side, "source", address), [&] {
    Side& chosen = side_in(problem, side);
    require(source == nullptr || *source != '\0', Fault::argument, "source is empty");
    chosen.source = source != nullptr ? source : "";
  });
}

rocfft_status wavefft_problem_set_effort(wavefft_problem problem, wavefft_effort effort) {
  return traced(__func__, std::tie("problem", problem, "effort", effort), [&] {
    require_known(effort, "effort");
    not_null(problem, "problem")->options.effort = static_cast<Effort>(effort);
  });
}

rocfft_status wavefft_plan_description_set_effort(rocfft_plan_description description,
                                                  wavefft_effort effort) {
  return traced(__func__, std::tie("description", description, "effort", effort), [&] {
    require_known(effort, "effort");
    not_null(description, "description")->planning.effort = static_cast<Effort>(effort);
  });
}

rocfft_status wavefft_problem_set_work_budget(wavefft_problem problem, size_t bytes) {
  return traced(__func__, std::tie("problem", problem, "bytes", bytes),
                [&] { not_null(problem, "problem")->options.work_budget = bytes; });
}

rocfft_status wavefft_plan_description_set_work_budget(rocfft_plan_description description, size_t bytes) {
  return traced(__func__, std::tie("description", description, "bytes", bytes),
                [&] { not_null(description, "description")->planning.work_budget = bytes; });
}

rocfft_status wavefft_plan_create(rocfft_plan* plan, wavefft_problem problem) {
  return traced(__func__, std::tie("plan", plan, "problem", problem), [&] {
    if (plan != nullptr) *plan = nullptr;
    const auto described = [&] {
      not_null(plan, "plan");
      const Problem complete = to_problem(*problem);
      // Ranks may differ in their strides.
      Problem shown = problem->is_distributed() ? distributed::without_layout(complete) : complete;
      shown.in_place = complete.in_place;
      return DescribedProblem{complete, parameters(*problem, shown)};
    };
    const auto with_fields = [&] {
      return field_request(described(), fields_of(*problem), problem->options);
    };
    rocfft_plan_t* const made = not_null(problem, "problem")->is_distributed()
                                    ? new_field_plan(problem->mpi_comm, with_fields)
                                    : new LocalPlan(described(), problem->options);
    *not_null(plan, "plan") = made;
  });
}

rocfft_status wavefft_execution_info_set_callback_data(rocfft_execution_info info, wavefft_side side,
                                                       void* data) {
  return traced(__func__, std::tie("info", info, "side", side, "data", data), [&] {
    require_known(side, "side");
    not_null(info, "info")->source_data.at(side) = data;
  });
}
