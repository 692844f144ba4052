#include "api/common/problem_text.h"

#include "api/common/log.h"

namespace wavefft {
namespace {

std::string axis_text(const Axis& axis, const Problem& problem) {
  std::string text = concat("length ", axis.length, ", strides ", axis.in_stride, " ", axis.out_stride);
  if (problem.convolves()) text += concat(", spectrum stride ", axis.spectrum_stride);
  if (!is_fourier(axis.kind))
    text += ", " + name_of(static_cast<wavefft_transform>(static_cast<int>(axis.kind) - 1));
  for (const auto& [side, window] : {std::pair{"input", axis.in_window}, {"output", axis.out_window}}) {
    if (window.drops_some())
      text +=
          concat(", ", side, " keeps ", window.first, "+", window.last, window.compact ? " compactly" : "");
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
  return std::array{"bfloat16", "half", "single", "double"}.at(static_cast<size_t>(precision));
}

}  // namespace wavefft
