#include "api/common/problem_text.h"

#include "api/common/log.h"

namespace wavefft {
namespace {

std::string axis_text(const Axis& axis, const Problem& problem) {
  std::string text = concat("length ", axis.length, ", strides ", axis.in_stride, " ", axis.out_stride);
  if (problem.convolves()) text += concat(", spectrum stride ", axis.spectrum_stride);
  if (problem.in.factor) text += concat(", input's factor stride ", axis.in_factor_stride);
  if (problem.out.factor) text += concat(", output's factor stride ", axis.out_factor_stride);
  if (axis.channels != Channels::none) text += axis.channels == Channels::inputs ? ", inputs" : ", outputs";
  if (!is_fourier(axis.kind))
    text += ", " + name_of(static_cast<wavefft_transform>(static_cast<int>(axis.kind) - 1));
  for (const auto& [side, window] : {std::pair{"input", axis.in_window}, {"output", axis.out_window}}) {
    if (window.drops_some())
      text +=
          concat(", ", side, " keeps ", window.first, "+", window.last, window.compact ? " compactly" : "",
                 window.has_nyquist ? ", with a Nyquist frequency" : "");
  }
  return text;
}

}  // namespace

std::string axes_text(const Problem& problem) {
  std::string text;
  for (const Axis& axis : problem.axes) text += "axis: " + axis_text(axis, problem) + "\n";
  for (const Axis& loop : problem.loops) text += "loop: " + axis_text(loop, problem) + "\n";
  return text;
}

std::string operator_text(const Problem& problem) {
  const auto values = [](Domain domain) { return name_of(static_cast<wavefft_values>(domain)); };
  std::string text;
  for (const auto& [name, side] : {std::pair{"input", &problem.in}, {"output", &problem.out}}) {
    if (side->precision) text += concat(name, " format: ", precision_name(*side->precision), '\n');
    if (side->factor) text += concat(name, " factor: ", values(*side->factor), '\n');
  }
  if (problem.convolves()) text += concat("spectrum: ", values(problem.spectrum), '\n');
  return concat(text, problem.has_energy ? "energy: yes\n" : "",
                problem.accumulates ? "accumulates: yes\n" : "");
}

std::string parameters_text(const char* interface, const Problem& problem) {
  const std::string type = problem.kind <= Kind::real_inverse
                               ? name_of(static_cast<rocfft_transform_type>(problem.kind))
                           : problem.kind == Kind::copy ? "copy"
                                                        : "real_to_real";
  return concat("interface: ", interface, "\nprecision: ", precision_name(problem.precision),
                "\ntransform type: ", type,
                "\nresult placement: ", problem.in_place ? "inplace" : "notinplace",
                "\nscale factor: ", exact_text(problem.scale), "\n", axes_text(problem));
}

const char* precision_name(Precision precision) {
  return enum_names<wavefft_format>.at(static_cast<size_t>(precision));
}

}  // namespace wavefft
