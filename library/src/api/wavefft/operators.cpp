// The setters of wavefft.h that make a transform a whole operator: factors, sums and products.
#include "api/common/log.h"
#include "api/wavefft/request.h"
#include "problem/validate.h"

using namespace wavefft;

namespace {

Problem& with_factor(wavefft_problem handle, const wavefft_side& side) {
  const bool has_factor = side_in(handle, side).factor.has_value();
  require(has_factor, Fault::argument, "the ", name_of(side),
          " has no factor; wavefft_problem_set_factor gives it one");
  return handle->problem;
}

constexpr Channels channels_of(wavefft_side side) {
  return side == wavefft_side_input ? Channels::inputs : Channels::outputs;
}

}  // namespace

rocfft_status wavefft_problem_set_factor(wavefft_problem problem, wavefft_side side, wavefft_values values) {
  return traced(__func__, std::tie("problem", problem, "side", side, "values", values), [&] {
    Side& chosen = side_in(problem, side);
    require_known(values, "values");
    chosen.factor = static_cast<Domain>(values);
  });
}

rocfft_status wavefft_problem_set_factor_axis_stride(wavefft_problem problem, wavefft_side side, size_t axis,
                                                     ptrdiff_t stride) {
  return traced(__func__, std::tie("problem", problem, "side", side, "axis", axis, "stride", stride), [&] {
    const bool is_applied = numbered(with_factor(problem, side).axes, axis, "axis").length > 1;
    problem->factor_axis_strides.at(side).at(axis) = checked_stride(stride, is_applied, "stride");
  });
}

rocfft_status wavefft_problem_set_factor_loop_stride(wavefft_problem problem, wavefft_side side, size_t loop,
                                                     ptrdiff_t stride) {
  return traced(__func__, std::tie("problem", problem, "side", side, "loop", loop, "stride", stride), [&] {
    const Axis& chosen = numbered(with_factor(problem, side).loops, loop, "loop");
    require(chosen.channels == Channels::none || chosen.channels == channels_of(side) || stride == 0,
            Fault::strides, "loop ", loop, " is over the other side's channels, which the ", name_of(side),
            " lacks");
    problem->factor_loop_strides.at(side).at(loop) = checked_stride(stride, chosen.length > 1, "stride");
  });
}

rocfft_status wavefft_problem_set_accumulate(wavefft_problem problem, int accumulates) {
  return traced(__func__, std::tie("problem", problem, "accumulates", accumulates),
                [&] { problem_in(problem).accumulates = accumulates != 0; });
}

rocfft_status wavefft_problem_set_spectrum_values(wavefft_problem problem, wavefft_values values) {
  return traced(__func__, std::tie("problem", problem, "values", values), [&] {
    convolution_in(problem);
    require_known(values, "values");
    problem->spectrum = static_cast<Domain>(values);
  });
}

rocfft_status wavefft_problem_set_spectrum_axis_stride(wavefft_problem problem, size_t axis,
                                                       ptrdiff_t stride) {
  return traced(__func__, std::tie("problem", problem, "axis", axis, "stride", stride), [&] {
    const bool is_applied = numbered(convolution_in(problem).axes, axis, "axis").length > 1;
    problem->spectrum_axis_strides.at(axis) = checked_stride(stride, is_applied, "stride");
  });
}

rocfft_status wavefft_problem_set_spectrum_loop_stride(wavefft_problem problem, size_t loop,
                                                       ptrdiff_t stride) {
  return traced(__func__, std::tie("problem", problem, "loop", loop, "stride", stride), [&] {
    const bool is_applied = numbered(convolution_in(problem).loops, loop, "loop").length > 1;
    problem->spectrum_loop_strides.at(loop) = checked_stride(stride, is_applied, "stride");
  });
}

rocfft_status wavefft_problem_add_channels(wavefft_problem problem, wavefft_side side, size_t count,
                                           ptrdiff_t stride) {
  return traced(__func__, std::tie("problem", problem, "side", side, "count", count, "stride", stride), [&] {
    std::vector<Axis>& loops = convolution_in(problem).loops;
    require_known(side, "side");
    require_room_in(loops);
    Axis loop{checked_count(count, "count")};
    loop.channels = channels_of(side);
    (side == wavefft_side_input ? loop.in_stride : loop.out_stride) =
        checked_stride(stride, count > 1, "stride");
    require(!any_of(loops, [&](const Axis& other) { return other.channels == loop.channels; }),
            Fault::argument, "the ", name_of(side), " has channels already");
    loops.push_back(loop);
  });
}

rocfft_status wavefft_problem_set_energy(wavefft_problem problem, int wanted) {
  return traced(__func__, std::tie("problem", problem, "wanted", wanted),
                [&] { convolution_in(problem).has_energy = wanted != 0; });
}

rocfft_status wavefft_execution_info_set_spectrum(rocfft_execution_info info, const void* spectrum) {
  return traced(__func__, std::tie("info", info, "spectrum", spectrum),
                [&] { not_null(info, "info")->arrays[Buffer::spectrum] = spectrum; });
}

rocfft_status wavefft_execution_info_set_factor(rocfft_execution_info info, wavefft_side side,
                                                const void* factor) {
  return traced(__func__, std::tie("info", info, "side", side, "factor", factor), [&] {
    require_known(side, "side");
    not_null(info, "info")
        ->arrays[side == wavefft_side_input ? Buffer::input_factor : Buffer::output_factor] = factor;
  });
}

rocfft_status wavefft_execution_info_set_energy(rocfft_execution_info info, const void* weights,
                                                double* energies) {
  void* const address = energies;
  return traced(__func__, std::tie("info", info, "weights", weights, "energies", address), [&] {
    not_null(info, "info")->arrays[Buffer::weights] = weights;
    info->arrays[Buffer::energies] = energies;
  });
}
