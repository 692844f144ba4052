#include "problem/key.h"

#include "support/digest.h"

namespace wavefft {
namespace {

// Keys have these enumerators by their values. New ones go at the ends.
static_assert(numbered_in_order(Kind::complex_forward, Kind::complex_inverse, Kind::real_forward,
                                Kind::real_inverse, Kind::copy, Kind::real_to_real, Kind::complex_convolution,
                                Kind::real_convolution));
static_assert(numbered_in_order(Precision::bf16, Precision::f16, Precision::f32, Precision::f64));
static_assert(numbered_in_order(Storage::real, Storage::interleaved, Storage::planar));
static_assert(numbered_in_order(AxisKind::complex, AxisKind::halved, AxisKind::dct1, AxisKind::dct2,
                                AxisKind::dct3, AxisKind::dct4, AxisKind::dst1, AxisKind::dst2,
                                AxisKind::dst3, AxisKind::dst4));

static_assert(numbered_in_order(Domain::complex, Domain::real, Domain::imaginary));
static_assert(numbered_in_order(Channels::none, Channels::inputs, Channels::outputs));

// What makes a problem more than a transform or a plain convolution. It is empty for those.
std::string operator_key(const Problem& problem) {
  const auto number = [](const auto& option) { return option ? 1 + static_cast<int>(*option) : 0; };
  std::string key =
      joined_numbers(problem.accumulates, problem.spectrum, problem.has_energy, problem.conjugates);
  for (const Side* side : {&problem.in, &problem.out})
    key += joined_numbers(number(side->precision), number(side->factor));
  for (const Axis& axis : axes_and_loops(problem)) {
    key += joined_numbers(axis.in_factor_stride, axis.out_factor_stride, axis.energy_stride, axis.channels,
                          axis.in_window.has_nyquist, axis.out_window.has_nyquist);
  }
  return key.find_first_of("123456789") == std::string::npos ? "" : "\noperator " + key;
}

}  // namespace

std::string layout_key(const Problem& given) {
  const Problem problem = normal_form(given);
  std::string key =
      joined_numbers(problem.kind, problem.precision, problem.in_place, problem.may_overwrite_input);
  for (const Side* side : {&problem.in, &problem.out})
    key += ' ' + joined_numbers(side->storage, side->offsets[0], side->offsets[1], side->callback,
                                !side->source.empty());
  for (const auto* list : {&problem.axes, &problem.loops}) {
    key += '\n';
    for (const Axis& axis : *list) {
      key +=
          ' ' + joined_numbers(axis.length, axis.in_stride, axis.out_stride, axis.spectrum_stride, axis.kind);
      for (const Window& window : {axis.in_window, axis.out_window})
        key += joined_numbers(window.first, window.last, window.compact);
    }
  }
  return key + operator_key(problem);
}

}  // namespace wavefft
