// The calls of wavefft.h that spread a problem over devices and ranks.
#include "api/common/log.h"
#include "api/wavefft/request.h"

using namespace wavefft;
using distributed::most_dimensions;

namespace {

const distributed::FieldPlan& convolution_over_fields(rocfft_plan plan) {
  const distributed::FieldPlan* const found = not_null(plan, "plan")->over_fields();
  require(found != nullptr && found->own().problem.convolves(), Fault::argument,
          "the plan is not a convolution with bricks");
  return *found;
}

}  // namespace

rocfft_status wavefft_problem_add_brick(wavefft_problem problem, wavefft_side side, size_t dimensions,
                                        const size_t* lower, const size_t* upper, const ptrdiff_t* strides,
                                        int device) {
  const TracedArray<size_t> traced_lower{lower, dimensions, most_dimensions},
      traced_upper{upper, dimensions, most_dimensions};
  const TracedArray<ptrdiff_t> traced_strides{strides, dimensions, most_dimensions};
  const auto arguments =
      std::tie("problem", problem, "side", side, "dimensions", dimensions, "lower", traced_lower, "upper",
               traced_upper, "strides", traced_strides, "device", device);
  return traced(__func__, arguments, [&] {
    side_in(problem, side);
    not_null(lower, "lower");
    distributed::GivenBrick brick =
        distributed::given_brick(dimensions, lower, not_null(upper, "upper"), device);
    if (strides != nullptr)
      std::copy_n(strides, std::min<size_t>(dimensions, most_dimensions), brick.strides.begin());
    problem->bricks.at(side).push_back(brick);
  });
}

rocfft_status wavefft_problem_set_comm(wavefft_problem problem, const void* comm) {
  return traced(__func__, std::tie("problem", problem, "comm", comm), [&] {
    not_null(problem, "problem");
    problem->mpi_comm = comm != nullptr ? distributed::copy_mpi_handle(comm) : nullptr;
  });
}

rocfft_status wavefft_problem_set_fortran_comm(wavefft_problem problem, int comm) {
  return traced(__func__, std::tie("problem", problem, "comm", comm), [&] {
    not_null(problem, "problem");
    problem->mpi_comm = distributed::copy_fortran_handle(comm);
  });
}

rocfft_status wavefft_plan_description_set_fortran_comm(rocfft_plan_description description, int comm) {
  return traced(__func__, std::tie("description", description, "comm", comm), [&] {
    not_null(description, "description");
    description->mpi_comm = distributed::copy_fortran_handle(comm);
  });
}

rocfft_status wavefft_problem_set_exchange_format(wavefft_problem problem, wavefft_format format) {
  return traced(__func__, std::tie("problem", problem, "format", format), [&] {
    require_known(format, "format");
    not_null(problem, "problem")->exchange = static_cast<Precision>(format);
  });
}

rocfft_status wavefft_plan_description_set_exchange_format(rocfft_plan_description description,
                                                           wavefft_format format) {
  return traced(__func__, std::tie("description", description, "format", format), [&] {
    require_known(format, "format");
    not_null(description, "description")->exchange = static_cast<Precision>(format);
  });
}

rocfft_status wavefft_plan_get_spectrum_brick_count(rocfft_plan plan, size_t* count) {
  return traced(__func__, std::tie("plan", plan, "count", count), [&] {
    const size_t found = convolution_over_fields(plan).spectrum().size();
    *not_null(count, "count") = found;
  });
}

rocfft_status wavefft_plan_get_spectrum_brick(rocfft_plan plan, size_t brick, size_t dimensions,
                                              size_t* lower, size_t* upper, ptrdiff_t* strides, int* device) {
  return traced(__func__, std::tie("plan", plan, "brick", brick, "dimensions", dimensions), [&] {
    const distributed::FieldPlan& fields = convolution_over_fields(plan);
    require(brick < fields.spectrum().size(), Fault::argument, "brick is ", brick, ", but this rank needs ",
            fields.spectrum().size());
    require(dimensions == static_cast<size_t>(fields.own().dimensions()), Fault::dimensions, "dimensions is ",
            dimensions, ", but the problem has ", fields.own().dimensions(), " axes and loops");
    const distributed::Brick& found = fields.spectrum()[brick];
    if (lower != nullptr) std::copy_n(found.box.lower.begin(), dimensions, lower);
    if (upper != nullptr) std::copy_n(found.box.upper.begin(), dimensions, upper);
    if (strides != nullptr) std::copy_n(found.data.strides.begin(), dimensions, strides);
    if (device != nullptr) *device = found.owner.device;
  });
}

rocfft_status wavefft_execution_info_set_brick_array(rocfft_execution_info info, wavefft_array array,
                                                     size_t brick, const void* values) {
  return traced(__func__, std::tie("info", info, "array", array, "brick", brick, "values", values), [&] {
    require_known(array, "array");
    not_null(info, "info");
    const Buffer role =
        std::array{Buffer::spectrum, Buffer::input_factor, Buffer::output_factor, Buffer::weights}.at(array);
    (brick == 0 ? info->arrays[role] : info->later_arrays[{role, brick}]) = values;
  });
}
