// From rocfft_plan_create's arguments to a Problem, and back to text.
#include <cstdio>

#include "api/common/bench_line.h"
#include "api/common/log.h"
#include "api/rocfft/handles.h"
#include "problem/validate.h"

using namespace wavefft;

namespace {

using Layout = rocfft_plan_description_t::Layout;

struct Request : rocfft_plan_description_t {
  rocfft_transform_type type{};
  rocfft_precision precision{};
  rocfft_result_placement placement{};
  std::vector<size_t> lengths;
  size_t batch = 1;

  [[nodiscard]] bool is_real() const { return type >= rocfft_transform_type_real_forward; }
  [[nodiscard]] bool in_place() const { return placement == rocfft_placement_inplace; }
  // In place, one field serves both sides.
  [[nodiscard]] bool has_field(const Layout& side) const {
    return !side.fields.empty() || (in_place() && is_distributed());
  }
};

void resolve_array_type(const Request& request, bool is_real_side, const std::string& prefix,
                        Layout& layout) {
  const auto given =
      checked_enum<rocfft_array_type>(layout.array_type, prefix + "array_type", Fault::array_type);
  const auto usual = is_real_side        ? rocfft_array_type_real
                     : request.is_real() ? rocfft_array_type_hermitian_interleaved
                                         : rocfft_array_type_complex_interleaved;
  const auto planar =
      request.is_real() ? rocfft_array_type_hermitian_planar : rocfft_array_type_complex_planar;
  if (given == rocfft_array_type_unset) {
    layout.array_type = usual;
  } else {
    require(given == usual || (given == planar && !is_real_side), Fault::array_type, prefix, "array_type is ",
            name_of(given), ", but a ", name_of(request.type), " transform takes ", name_of(usual),
            is_real_side ? "" : " or " + name_of(planar));
  }
}

// Fills in one side's defaults.
void resolve(const Request& request, bool is_real_side, const std::string& prefix, Layout& layout) {
  resolve_array_type(request, is_real_side, prefix, layout);
  if (request.has_field(layout)) layout = {layout.array_type, {}, 0, {}, 0, layout.fields};
  std::vector<size_t> extents = request.lengths;
  if (request.is_real() && !is_real_side) extents[0] = extents[0] / 2 + 1;
  if (is_real_side && request.in_place()) extents[0] = 2 * (extents[0] / 2 + 1);
  if (layout.strides.empty()) {
    layout.strides = {1};
    for (size_t axis = 1; axis < extents.size(); ++axis) {
      layout.strides.push_back(saturated_product(layout.strides.back(), extents[axis - 1]));
    }
  } else {
    require(layout.stride_count == extents.size(), Fault::strides, prefix, "strides_size is ",
            layout.stride_count, ", but dimensions is ", extents.size());
  }
  if (layout.distance == 0) layout.distance = saturated_product(extents.back(), layout.strides.back());
}

Side to_side(const Layout& layout, const std::string& prefix) {
  Side side;
  side.storage = storage_of(layout.array_type);
  const std::vector<size_t> offsets = layout.used_offsets();
  for (size_t plane = 0; plane < offsets.size(); ++plane) {
    side.offsets.at(plane) =
        checked_step(offsets[plane], true, Fault::offset, concat(prefix, "offsets[", plane, "]"));
  }
  return side;
}

Problem to_problem(const Request& request) {
  constexpr std::array kinds{Kind::complex_forward, Kind::complex_inverse, Kind::real_forward,
                             Kind::real_inverse};
  Problem problem;
  problem.kind = kinds.at(request.type);
  problem.precision = precision_of(request.precision);
  problem.in_place = request.in_place();
  problem.scale = request.scale;
  problem.in = to_side(request.in, "in_");
  problem.out = to_side(request.out, "out_");
  for (size_t axis = 0; axis < request.lengths.size(); ++axis) {
    problem.axes.push_back({checked_count(request.lengths[axis], concat("lengths[", axis, "]"))});
  }
  if (request.is_real()) problem.axes[0].kind = AxisKind::halved;
  Axis& batch = problem.loops.emplace_back(Axis{checked_count(request.batch, "number_of_transforms")});
  validate_size(problem);  // first, or a default stride would be blamed for a length

  for (size_t index = 0; index < problem.axes.size(); ++index) {
    Axis& axis = problem.axes[index];
    const std::string name = concat("_strides[", index, "]");
    axis.in_stride = checked_step(request.in.strides[index], axis.length > 1, Fault::strides, "in" + name);
    axis.out_stride = checked_step(request.out.strides[index], axis.length > 1, Fault::strides, "out" + name);
  }
  batch.in_stride = checked_step(request.in.distance, batch.length > 1, Fault::distance, "in_distance");
  batch.out_stride = checked_step(request.out.distance, batch.length > 1, Fault::distance, "out_distance");
  return problem;
}

std::string side_parameters(const Request& request, const Layout& layout, const char* side) {
  const std::string type =
      concat(side, " array type: ", name_of(static_cast<rocfft_array_type>(layout.array_type)), "\n");
  if (request.has_field(layout)) return concat(type, side, " fields: ", layout.fields.size(), "\n");
  return concat(type, side, " offset: ", spaced(layout.used_offsets()), "\n",  //
                side, " strides: ", spaced(layout.strides), "\n",              //
                side, " distance: ", layout.distance, "\n");
}

std::string parameters(const Request& request) {
  return concat("precision: ", name_of(request.precision), "\ntransform type: ", name_of(request.type),
                "\nresult placement: ", name_of(request.placement), "\ndimensions: ", request.lengths.size(),
                "\nlengths: ", spaced(request.lengths), "\nbatch size: ", request.batch, "\n",
                side_parameters(request, request.in, "input"),
                side_parameters(request, request.out, "output"), "scale factor: ", exact_text(request.scale),
                "\n");
}

}  // namespace

rocfft_status rocfft_plan_create(rocfft_plan* plan, rocfft_result_placement placement,
                                 rocfft_transform_type transform_type, rocfft_precision precision,
                                 size_t dimensions, const size_t* lengths, size_t number_of_transforms,
                                 const rocfft_plan_description description) {
  const TracedArray<size_t> traced_lengths{lengths, dimensions};
  const auto arguments = std::tie("plan", plan, "placement", placement, "transform_type", transform_type,
                                  "precision", precision, "dimensions", dimensions, "lengths", traced_lengths,
                                  "number_of_transforms", number_of_transforms, "description", description);
  return traced(__func__, arguments, [&] {
    const rocfft_plan_description_t defaults{};
    const rocfft_plan_description_t& options = description != nullptr ? *description : defaults;
    const auto check_arguments = [&] {
      not_null(plan, "plan");
      require(dimensions >= 1 && dimensions <= 3, Fault::dimensions, "dimensions is ", dimensions,
              ", but must be 1, 2 or 3");
      not_null(lengths, "lengths");
      require_known(placement, "placement");
      require_known(transform_type, "transform_type");
      require_known(precision, "precision");
      Request request{options,
                      transform_type,
                      precision,
                      placement,
                      {lengths, lengths + dimensions},
                      number_of_transforms};
      resolve(request, transform_type == rocfft_transform_type_real_forward, "in_", request.in);
      resolve(request, transform_type == rocfft_transform_type_real_inverse, "out_", request.out);
      const Problem problem = to_problem(request);
      if (!request.is_distributed()) log_bench_line(problem);
      return DescribedProblem{problem, parameters(request)};
    };
    const auto with_fields = [&] {
      return field_request(
          check_arguments(),
          {options.in.fields, options.out.fields, options.mpi_comm != nullptr, options.exchange},
          options.planning);
    };
    if (plan != nullptr) *plan = nullptr;
    rocfft_plan_t* const made = options.is_distributed() ? new_field_plan(options.mpi_comm, with_fields)
                                                         : new LocalPlan(check_arguments(), options.planning);
    *not_null(plan, "plan") = made;
  });
}

rocfft_status rocfft_plan_destroy(rocfft_plan plan) {
  return traced(__func__, std::tie("plan", plan), [&] { delete plan; });
}

rocfft_status rocfft_plan_get_work_buffer_size(const rocfft_plan plan, size_t* size_in_bytes) {
  return traced(__func__, std::tie("plan", plan, "size_in_bytes", size_in_bytes), [&] {
    not_null(plan, "plan", Fault::failure);
    *not_null(size_in_bytes, "size_in_bytes") = plan->work_bytes();
  });
}

rocfft_status rocfft_plan_get_print(const rocfft_plan plan) {
  return traced(__func__, std::tie("plan", plan), [&] {
    const std::string text = not_null(plan, "plan")->text();
    require(std::fputs(text.c_str(), stdout) >= 0 && std::fflush(stdout) == 0, Fault::failure,
            "standard output cannot be written");
  });
}
