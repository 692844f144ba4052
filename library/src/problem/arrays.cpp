#include "problem/arrays.h"

namespace wavefft {

std::vector<SideArray> side_arrays(const Problem& problem) {
  std::vector<SideArray> arrays;
  const auto add = [&](Buffer buffer, const char* name, const char* setter, Domain domain,
                       const auto& extent) {
    const Precision precision = buffer == Buffer::energies ? Precision::f64 : problem.precision;
    arrays.push_back({buffer, name, setter, precision,
                      scalar_bytes(precision) * (domain == Domain::complex ? 2 : 1),
                      mapped(axes_and_loops(problem), extent)});
  };
  const auto in_spectrum = [](const Axis& axis) {
    return Extent{extent_of(axis.length, axis.kind, Storage::interleaved), axis.spectrum_stride};
  };
  if (problem.convolves()) add(Buffer::spectrum, "spectrum", "spectrum", problem.spectrum, in_spectrum);
  if (problem.in.factor) {
    add(Buffer::input_factor, "input's factor", "factor", *problem.in.factor, [&](const Axis& axis) {
      return Extent{stored_extent(problem, axis, true), axis.in_factor_stride};
    });
  }
  if (problem.out.factor) {
    add(Buffer::output_factor, "output's factor", "factor", *problem.out.factor, [&](const Axis& axis) {
      return Extent{stored_extent(problem, axis, false), axis.out_factor_stride};
    });
  }
  if (problem.has_energy) {
    add(Buffer::weights, "array of weights", "energy", Domain::real, [&](const Axis& axis) {
      return axis.channels == Channels::none ? in_spectrum(axis) : Extent{1, 0};
    });
    add(Buffer::energies, "array of energies", "energy", Domain::real, [](const Axis& axis) {
      return Extent{axis.energy_stride == 0 ? 1 : axis.length, axis.energy_stride};
    });
  }
  return arrays;
}

}  // namespace wavefft
