#include "api/common/problem_text.h"

#include "api/common/enum_names.h"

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

const char* precision_name(Precision precision) {
  return std::array{"bfloat16", "half", "single", "double"}.at(static_cast<size_t>(precision));
}

}  // namespace wavefft
