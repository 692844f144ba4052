#include "api/wavefft/request.h"

#include "problem/arrays.h"
#include "problem/validate.h"

namespace wavefft {
namespace {

bool is_hermitian(rocfft_array_type type) {
  return type == rocfft_array_type_hermitian_interleaved || type == rocfft_array_type_hermitian_planar;
}

Storage checked_storage(const wavefft_problem_t& request, wavefft_side side) {
  const rocfft_array_type type = request.array_types.at(side);
  const Kind kind = request.problem.kind;
  const bool is_real = kind == Kind::real_to_real || kind == Kind::real_convolution ||
                       kind == (side == wavefft_side_input ? Kind::real_forward : Kind::real_inverse);
  if (type == rocfft_array_type_unset) return is_real ? Storage::real : Storage::interleaved;
  const bool fits = is_hermitian(type) ? !is_real && request.halves()
                                       : kind == Kind::copy || is_real == (type == rocfft_array_type_real);
  require(fits, Fault::array_type, "the ", name_of(side), " of a ", name_of(request.kind),
          " problem cannot be ", name_of(type));
  return storage_of(type);
}

void halve_real_axis(const wavefft_problem_t& request, Problem& problem) {
  const rocfft_array_type out = request.array_types[wavefft_side_output];
  if (problem.kind == Kind::real_forward && out != rocfft_array_type_unset && !is_hermitian(out)) {
    problem.kind = Kind::complex_forward;
  } else if (request.halves() && is_fourier(problem.axes[0].kind)) {
    problem.axes[0].kind = AxisKind::halved;
  } else if (request.halves()) {
    require(!any_of(problem.axes, [](const Axis& axis) { return is_fourier(axis.kind); }), Fault::argument,
            "a real convolution halves axis 0, so that must be a Fourier axis if any is");
  }
}

void resample(Problem& problem, size_t index, int64_t length) {
  Axis& axis = problem.axes[index];
  Window& window = is_forward(problem.kind) ? axis.out_window : axis.in_window;
  require(is_fourier(axis.kind), Fault::unsupported, "axis ", index,
          " has a cosine or sine transform; to resample that, give it a window");
  require(!window.drops_some(), Fault::argument, "axis ", index,
          " is resampled, so its frequencies take no window");
  if (length == axis.length) return;
  window = {length / 2 + 1, axis.kind == AxisKind::halved ? 0 : (length - 1) / 2, true, length % 2 == 0};
}

// A stride that was not given is a packed array's, whatever was given for the other dimensions.
int64_t given_or_packed(const std::optional<int64_t>& given, int64_t& packed, int64_t extent) {
  const int64_t stride = std::exchange(packed, packed * extent);
  return given.value_or(stride);
}

// A copy has no axes, so its factors are packed along its loops. Others are shared along those.
void set_factor_strides(const wavefft_problem_t& request, wavefft_side side, Problem& problem) {
  const bool is_input = side == wavefft_side_input;
  if (!(is_input ? problem.in : problem.out).factor) return;
  const auto stride = stride_in(is_input ? Buffer::input_factor : Buffer::output_factor);
  int64_t packed = 1;
  for (size_t i = 0; i < problem.axes.size(); ++i) {
    Axis& axis = problem.axes[i];
    axis.*stride = given_or_packed(request.factor_axis_strides.at(side).at(i), packed,
                                   stored_extent(problem, axis, is_input));
  }
  if (problem.kind != Kind::copy) packed = 0;
  for (size_t i = 0; i < problem.loops.size(); ++i) {
    Axis& loop = problem.loops[i];
    loop.*stride = given_or_packed(request.factor_loop_strides.at(side).at(i), packed, loop.length);
  }
}

// The default is a packed array with axis 0 the fastest, and with channels a row-major matrix of those.
void set_product_strides(const wavefft_problem_t& request, Problem& problem) {
  int64_t spectrum = 1;
  for (size_t i = 0; i < problem.axes.size(); ++i) {
    Axis& axis = problem.axes[i];
    axis.spectrum_stride = given_or_packed(request.spectrum_axis_strides.at(i), spectrum,
                                           extent_of(axis.length, axis.kind, Storage::interleaved));
  }
  int64_t energies = 1;
  for (const Channels channels : {Channels::none, Channels::inputs, Channels::outputs}) {
    for (size_t i = 0; i < problem.loops.size(); ++i) {
      Axis& loop = problem.loops[i];
      if (loop.channels != channels) continue;
      const std::optional<int64_t>& given = request.spectrum_loop_strides.at(i);
      loop.spectrum_stride =
          channels == Channels::none ? given.value_or(0) : given_or_packed(given, spectrum, loop.length);
      if (channels == Channels::none && problem.has_energy)
        loop.energy_stride = std::exchange(energies, energies * loop.length);
    }
  }
}

}  // namespace

Problem to_problem(const wavefft_problem_t& request) {
  Problem problem = request.problem;
  require(problem.kind == Kind::copy || !problem.axes.empty(), Fault::dimensions, "a ", name_of(request.kind),
          " problem needs an axis");
  problem.in.storage = checked_storage(request, wavefft_side_input);
  problem.out.storage = checked_storage(request, wavefft_side_output);
  for (Side* side : {&problem.in, &problem.out}) {
    if (side->precision == problem.precision) side->precision.reset();
  }
  halve_real_axis(request, problem);
  validate_size(problem);
  for (size_t i = 0; i < problem.axes.size(); ++i) {
    if (const std::optional<int64_t>& length = request.resampled_lengths.at(i)) resample(problem, i, *length);
  }
  const bool stays_real = problem.kind == Kind::real_convolution && !is_fourier(problem.axes[0].kind);
  problem.spectrum = request.spectrum.value_or(stays_real ? Domain::real : Domain::complex);
  for (const wavefft_side side : {wavefft_side_input, wavefft_side_output})
    set_factor_strides(request, side, problem);
  if (problem.convolves()) set_product_strides(request, problem);
  return problem;
}

distributed::GivenFields fields_of(const wavefft_problem_t& request) {
  distributed::GivenFields fields{{}, {}, request.mpi_comm != nullptr, request.exchange};
  for (const size_t side : {wavefft_side_input, wavefft_side_output}) {
    if (fields.has_ranks || !request.bricks.at(side).empty())
      (side == wavefft_side_input ? fields.in : fields.out) = {request.bricks.at(side)};
    const bool is_copy = request.problem.kind == Kind::copy;
    const auto& given = (is_copy ? request.factor_loop_strides : request.factor_axis_strides).at(side);
    for (size_t d = 0; d < (is_copy ? request.problem.loops : request.problem.axes).size(); ++d)
      fields.packed_factor_axes.at(side) |= given.at(d) ? 0 : 1U << d;
  }
  require(!request.problem.in_place || (!fields.in.empty() && !fields.out.empty()), Fault::argument,
          "in place, both sides must have bricks if one does");
  return fields;
}

Problem& convolution_in(wavefft_problem handle) {
  Problem& problem = problem_in(handle);
  require(problem.convolves(), Fault::argument, "a ", name_of(handle->kind), " problem has no spectrum");
  return problem;
}

Side& side_in(wavefft_problem handle, const wavefft_side& side) {
  Problem& problem = problem_in(handle);
  require_known(side, "side");
  return side == wavefft_side_input ? problem.in : problem.out;
}

Axis& numbered(std::vector<Axis>& list, size_t index, const char* name) {
  require(index < list.size(), Fault::dimensions, name, " is ", index, ", but the problem has ", list.size());
  return list[index];
}

int64_t checked_stride(ptrdiff_t stride, bool is_applied, const char* name) {
  if (-max_index <= stride && stride <= max_index) return stride;
  require(!is_applied, Fault::strides, name, " is ", stride, ", past the limit of 2^56 elements");
  return 0;
}

void require_room_in(const std::vector<Axis>& list) {
  require(list.size() < max_rank, Fault::dimensions, "the problem has ", max_rank,
          " already, which is the limit");
}

}  // namespace wavefft
