#include "cases/plan.h"

#include <string>

namespace wavefft::client {
namespace {

rocfft_result_placement placement_of(const Case& problem) {
  return problem.in_place ? rocfft_placement_inplace : rocfft_placement_notinplace;
}

void set_callback_sources(const Case& problem, wavefft::problem& described) {
  const std::string real = problem.format == Format::f64 ? "double" : "float";
  const auto element = [&](Role side) { return real + (problem.is_real(side) ? "" : "2"); };
  const char* const load = problem.is_real(input) ? "return -x[i];" : "return {-x[2 * i], -x[2 * i + 1]};";
  const char* const store =
      problem.is_real(output) ? "x[i] = 2 * v;" : "x[2 * i] = 2 * v.x, x[2 * i + 1] = 2 * v.y;";
  const std::string loader =
      "__device__ " + element(input) + " wavefft_load(const " + real + "* x, long long i, void*) {" + load;
  const std::string storer = "__device__ void wavefft_store(" + real + "* x, long long i, " +
                             element(output) + " v, void*) {" + store;
  described.set_callback_source(wavefft_side_input, loader + "}");
  described.set_callback_source(wavefft_side_output, storer + "}");
}

wavefft_side side_of(Role side) { return static_cast<wavefft_side>(side); }

void add_loop(const Case& problem, const Dimension& loop, size_t index, wavefft::problem& described) {
  if (loop.channels_of) {
    described.add_channels(side_of(*loop.channels_of), loop.length, loop.stride(*loop.channels_of));
  } else {
    described.add_loop(loop.length, loop.stride(input), loop.stride(output));
  }
  if (problem.convolves()) described.set_spectrum_loop_stride(index, loop.stride(spectrum));
  for (const Role side : {input, output}) {
    if (problem.has(factor_of(side)))
      described.set_factor_loop_stride(side_of(side), index, loop.stride(factor_of(side)));
  }
}

void add_axis(const Case& problem, const Dimension& axis, size_t index, wavefft::problem& described) {
  described.add_axis(axis.length, axis.stride(input), axis.stride(output))
      .set_transform(index, axis.transform);
  if (problem.convolves()) described.set_spectrum_axis_stride(index, axis.stride(spectrum));
  if (axis.resampled != 0) described.set_resampling(index, axis.resampled);
  for (const Role side : {input, output}) {
    const auto [first, last, compact] = axis.window(side);
    if (first + last != 0 && !problem.is_resampled(axis, side))
      described.set_window(side_of(side), index, first, last,
                           compact ? wavefft_storage_compact : wavefft_storage_full);
    if (problem.has(factor_of(side)))
      described.set_factor_axis_stride(side_of(side), index, axis.stride(factor_of(side)));
  }
}

rocfft_transpose_array_type transpose_type(const Case& problem) {
  if (problem.in.real) return rocfft_transpose_array_type_real_to_real;
  if (problem.in.planar) {
    return problem.out.planar ? rocfft_transpose_array_type_complex_planar_to_complex_planar
                              : rocfft_transpose_array_type_complex_planar_to_complex_interleaved;
  }
  return problem.out.planar ? rocfft_transpose_array_type_complex_interleaved_to_complex_planar
                            : rocfft_transpose_array_type_complex_interleaved_to_complex_interleaved;
}

rocfft_transpose_plan create_transpose(const Case& problem) {
  const std::array<size_t, 2> none{};
  if (problem.format < Format::f32 || problem.scale != 1 || problem.in.offsets != none ||
      problem.out.offsets != none)
    throw std::runtime_error("a transpose takes no half precision, scale factor or offsets");
  const Array in = array_of(problem, input), out = array_of(problem, output);
  rocfft_transpose_plan plan = nullptr;
  require_success(rocfft_transpose_plan_create(
      &plan,
      problem.format == Format::f64 ? rocfft_transpose_precision_double : rocfft_transpose_precision_single,
      transpose_type(problem),
      problem.in_place ? rocfft_transpose_placement_inplace : rocfft_transpose_placement_notinplace,
      in.lengths.size(), in.lengths.data(), in.strides.data(), out.strides.data(), in.distance, out.distance,
      problem.batch(), nullptr));
  return plan;
}

}  // namespace

wavefft::problem describe(const Case& problem) {
  wavefft::problem described(problem.kind, problem.precision(), placement_of(problem));
  if (problem.format == Format::bf16) described.set_half_format(wavefft_half_format_bfloat16);
  described.set_array_types(problem.array_type(input), problem.array_type(output))
      .set_scale(problem.scale)
      .set_overwrite_input(problem.overwrite)
      .set_accumulate(problem.accumulates);
  if (problem.spectrum_values != wavefft_values_complex)
    described.set_spectrum_values(problem.spectrum_values);
  if (problem.has_energy) described.set_energy(true);
  if (problem.exchange) described.set_exchange_format(static_cast<wavefft_format>(*problem.exchange));
  for (const Role side : {input, output}) {
    const Layout& layout = problem.layout(side);
    if (layout.format) described.set_format(side_of(side), static_cast<wavefft_format>(*layout.format));
    if (layout.factor) described.set_factor(side_of(side), *layout.factor);
  }
  size_t axes = 0, loops = 0;
  for (const Dimension& dimension : problem.dimensions)
    dimension.is_loop ? add_loop(problem, dimension, loops++, described)
                      : add_axis(problem, dimension, axes++, described);
  if (problem.through == Through::source) set_callback_sources(problem, described);
  return described;
}

void set_arrays(const Case& problem, const ArrayPointers& arrays, double* energies, execution_info& info) {
  if (problem.convolves()) info.set_spectrum(arrays[spectrum]);
  if (problem.has_energy) info.set_energy(arrays[weights], energies);
  for (const Role side : {input, output}) {
    if (problem.has(factor_of(side))) info.set_factor(side_of(side), arrays.at(factor_of(side)));
  }
}

Description rocfft_description(const Case& problem) {
  rocfft_plan_description created = nullptr;
  require_success(rocfft_plan_description_create(&created));
  Description description(created);
  const Layout &in = problem.in, &out = problem.out;
  const auto strides = [](const Layout& side) {
    return side.strides.empty() ? nullptr : side.strides.data();
  };
  require_success(rocfft_plan_description_set_data_layout(
      created, problem.array_type(input), problem.array_type(output), in.offsets.data(), out.offsets.data(),
      in.strides.size(), strides(in), in.distance, out.strides.size(), strides(out), out.distance));
  require_success(rocfft_plan_description_set_scale_factor(created, problem.scale));
  if (problem.exchange)
    require_success(wavefft_plan_description_set_exchange_format(
        created, static_cast<wavefft_format>(*problem.exchange)));
  return description;
}

rocfft_status try_plan(const Case& problem, rocfft_plan_description description, FftPlan& plan) {
  const std::vector<size_t> lengths = problem.lengths();
  rocfft_plan created = nullptr;
  const rocfft_status status =
      rocfft_plan_create(&created, placement_of(problem), static_cast<rocfft_transform_type>(problem.kind),
                         problem.precision(), lengths.size(), lengths.data(), problem.batch(), description);
  plan.reset(created);
  return status;
}

PlanHandle::PlanHandle(const Case& problem) {
  if (problem.extended) {
    rocfft_plan created = nullptr;
    wavefft::check(wavefft_plan_create(&created, describe(problem).get()));
    fft_.reset(created);
  } else if (problem.is_transpose()) {
    transpose_.reset(create_transpose(problem));
  } else {
    require_success(try_plan(problem, rocfft_description(problem).get(), fft_));
  }
}

size_t PlanHandle::work_bytes() const {
  size_t bytes = 0;
  if (fft_) require_success(rocfft_plan_get_work_buffer_size(fft(), &bytes));
  return bytes;
}

void PlanHandle::execute(Planes in, Planes out, rocfft_execution_info info) const {
  if (fft_) {
    require_success(rocfft_execute(fft(), in.data(), out.data(), info));
  } else {
    require_success(rocfft_transpose_execute(transpose_.get(), in.data(), out.data(), nullptr));
  }
}

}  // namespace wavefft::client
