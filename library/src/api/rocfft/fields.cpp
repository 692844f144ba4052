// The calls that describe fields, bricks and communicators.
#include "api/common/log.h"
#include "api/rocfft/handles.h"
#include "distributed/geometry/grid.h"

using namespace wavefft;
using distributed::given_brick;
using distributed::most_dimensions;
using Layout = rocfft_plan_description_t::Layout;

namespace {

rocfft_status add_field(const char* function, Layout rocfft_plan_description_t::*side,
                        rocfft_plan_description description, rocfft_field field) {
  return traced(function, std::tie("description", description, "field", field), [&] {
    not_null(description, "description");
    (description->*side).fields.push_back(not_null(field, "field")->bricks);
  });
}

}  // namespace

rocfft_status rocfft_plan_description_set_comm(rocfft_plan_description description,
                                               rocfft_comm_type comm_type, void* comm_handle) {
  const auto arguments =
      std::tie("description", description, "comm_type", comm_type, "comm_handle", comm_handle);
  return traced(__func__, arguments, [&] {
    not_null(description, "description");
    if (raw_value(comm_type) == rocfft_comm_none) return description->mpi_comm.reset();
    not_null(comm_handle, "comm_handle");
    checked_enum<rocfft_comm_type>(raw_value(comm_type), "comm_type", Fault::failure);
    description->mpi_comm = distributed::copy_mpi_handle(comm_handle);
  });
}

rocfft_status rocfft_plan_description_add_infield(rocfft_plan_description description, rocfft_field field) {
  return add_field(__func__, &rocfft_plan_description_t::in, description, field);
}

rocfft_status rocfft_plan_description_add_outfield(rocfft_plan_description description, rocfft_field field) {
  return add_field(__func__, &rocfft_plan_description_t::out, description, field);
}

rocfft_status rocfft_field_create(rocfft_field* field) { return traced_create(__func__, "field", field); }

rocfft_status rocfft_field_destroy(rocfft_field field) {
  return traced(__func__, std::tie("field", field), [&] { delete field; });
}

rocfft_status rocfft_field_add_brick(rocfft_field field, rocfft_brick brick) {
  return traced(__func__, std::tie("field", field, "brick", brick), [&] {
    not_null(field, "field");
    field->bricks.push_back(*not_null(brick, "brick"));
  });
}

rocfft_status rocfft_brick_create(rocfft_brick* brick, const size_t* field_lower, const size_t* field_upper,
                                  const size_t* brick_stride, size_t dim_with_batch, int deviceID) {
  const TracedArray<size_t> lower{field_lower, dim_with_batch, most_dimensions},
      upper{field_upper, dim_with_batch, most_dimensions},
      strides{brick_stride, dim_with_batch, most_dimensions};
  const auto arguments = std::tie("brick", brick, "field_lower", lower, "field_upper", upper, "brick_stride",
                                  strides, "dim_with_batch", dim_with_batch, "deviceID", deviceID);
  return traced(__func__, arguments, [&] {
    *not_null(brick, "brick") = nullptr;
    not_null(field_lower, "field_lower");
    rocfft_brick_t made{
        given_brick(dim_with_batch, field_lower, not_null(field_upper, "field_upper"), deviceID)};
    not_null(brick_stride, "brick_stride");
    for (size_t d = 0; d < std::min<size_t>(dim_with_batch, most_dimensions); ++d)
      made.strides.at(d) = static_cast<int64_t>(std::min<size_t>(brick_stride[d], INT64_MAX));
    *brick = new rocfft_brick_t(made);
  });
}

rocfft_status rocfft_brick_destroy(rocfft_brick brick) {
  return traced(__func__, std::tie("brick", brick), [&] { delete brick; });
}

rocfft_status wavefft_get_even_box(size_t dimensions, const size_t* extents, unsigned split, size_t parts,
                                   size_t part, size_t* lower, size_t* upper) {
  return guarded(__func__, [&] {
    constexpr size_t most_parts = size_t{1} << 24;
    require(dimensions >= 1 && dimensions <= most_dimensions, Fault::dimensions, "dimensions is ", dimensions,
            ", but must be from 1 to ", most_dimensions);
    require(split != 0 && split < 1U << dimensions, Fault::argument, "split is ", split,
            ", but must have a bit set for each dimension to split, of the ", dimensions);
    require(parts >= 1 && parts <= most_parts, Fault::argument, "parts is ", parts,
            ", but must be from 1 to 2^24");
    require(part < parts, Fault::argument, "part is ", part, ", but there are ", parts, " parts");
    not_null(lower, "lower");
    not_null(upper, "upper");
    distributed::Index whole = distributed::ones;
    for (size_t d = 0; d < dimensions; ++d)
      whole.at(d) = checked_count(not_null(extents, "extents")[d], concat("extents[", d, "]"));
    Problem sized;
    sized.loops = mapped(whole, [](int64_t extent) { return Axis{extent}; });
    sized.loops.resize(dimensions);
    validate_size(sized);
    const distributed::Grid grid = distributed::squarest_grid(whole, split, static_cast<int64_t>(parts));
    const distributed::Box box = distributed::cell_of(whole, grid, static_cast<int64_t>(part));
    std::copy_n(box.lower.begin(), dimensions, lower);
    std::copy_n(box.upper.begin(), dimensions, upper);
  });
}

rocfft_status wavefft_plan_description_add_packed_brick(rocfft_plan_description description,
                                                        wavefft_side side, size_t dimensions,
                                                        const size_t* lower, const size_t* upper,
                                                        int device) {
  const TracedArray<size_t> traced_lower{lower, dimensions, most_dimensions},
      traced_upper{upper, dimensions, most_dimensions};
  const auto arguments = std::tie("description", description, "side", side, "dimensions", dimensions, "lower",
                                  traced_lower, "upper", traced_upper, "device", device);
  return traced(__func__, arguments, [&] {
    not_null(description, "description");
    require_known(side, "side");
    not_null(lower, "lower");
    const distributed::GivenBrick brick = given_brick(dimensions, lower, not_null(upper, "upper"), device);
    std::vector<distributed::GivenField>& fields =
        (side == wavefft_side_input ? description->in : description->out).fields;
    if (fields.empty()) fields.emplace_back();
    fields.back().push_back(brick);
  });
}

rocfft_status wavefft_execution_info_set_timers(rocfft_execution_info info, double* computing,
                                                double* packing, double* exchanging) {
  return traced(__func__,
                std::tie("info", info, "computing", computing, "packing", packing, "exchanging", exchanging),
                [&] {
                  not_null(info, "info")->timers = {computing, packing, exchanging};
                });
}
