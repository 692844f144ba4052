#include "api/common/bench_line.h"

#include "api/common/log.h"
#include "api/common/problem_text.h"

namespace wavefft {
namespace {

bool is_rocfft_problem(const Problem& problem) {
  const bool is_real = problem.kind == Kind::real_forward;
  return problem.kind <= Kind::real_inverse && problem.precision != Precision::bf16 &&
         problem.axes.size() <= 3 && problem.loops.size() == 1 &&
         (problem.in.storage == Storage::real) == is_real &&
         all_of(axes_and_loops(problem),
                [](const Axis& axis) { return axis.in_stride >= 0 && axis.out_stride >= 0; }) &&
         problem.loops[0].in_stride != 0;
}

std::string slowest_first(const Problem& problem, int64_t Axis::*member) {
  return spaced(mapped(std::vector(problem.axes.rbegin(), problem.axes.rend()),
                       [&](const Axis& axis) { return axis.*member; }));
}

std::string side_flags(const Problem& problem, const Side& side, int64_t Axis::*stride, const char* flag) {
  const bool is_hermitian = problem.axes[0].kind == AxisKind::halved;
  const int type = side.storage == Storage::real ? rocfft_array_type_real
                                                 : (is_hermitian ? rocfft_array_type_hermitian_interleaved
                                                                 : rocfft_array_type_complex_interleaved) +
                                                       plane_count(side) - 1;
  return concat(flag, "type ", type, flag, "stride ", slowest_first(problem, stride), flag, "dist ",
                problem.loops[0].*stride, flag, "offset ",
                spaced(std::vector(side.offsets.begin(), side.offsets.begin() + plane_count(side))));
}

std::string rocfft_command(const Problem& problem) {
  return concat("rocfft-bench -t ", static_cast<int>(problem.kind), " --length ",
                slowest_first(problem, &Axis::length), " -b ", problem.loops[0].length, " --precision ",
                precision_name(problem.precision), problem.in_place ? "" : " -o",
                side_flags(problem, problem.in, &Axis::in_stride, " --i"),
                side_flags(problem, problem.out, &Axis::out_stride, " --o"),
                problem.scale == 1 ? "" : " --scalefactor " + exact_text(problem.scale));
}

std::string extended_line(const Problem& problem) {
  constexpr std::array kinds{"forward", "inverse", "real-forward", "real-inverse", "copy", "r2r"};
  constexpr std::array precisions{"bf16", "f16", "f32", "f64"};
  constexpr std::array prefixes{
      "", "", "dct1:", "dct2:", "dct3:", "dct4:", "dst1:", "dst2:", "dst3:", "dst4:"};
  std::string line =
      concat(kinds.at(static_cast<size_t>(problem.kind)), ' ',
             precisions.at(static_cast<size_t>(problem.precision)), problem.in_place ? " ip" : " op");
  const auto add = [&](const char* prefix, const Axis& axis) {
    line += concat(' ', prefix, axis.length, "/s", axis.in_stride, ',', axis.out_stride);
  };
  for (const Axis& axis : problem.axes) add(prefixes.at(static_cast<size_t>(axis.kind)), axis);
  for (const Axis& loop : problem.loops) add("loop:", loop);
  if (problem.axes.empty() && problem.loops.empty()) add("loop:", {1, 1, 1});
  for (const auto& [side, storage] : {std::pair{" i", problem.in.storage}, {" o", problem.out.storage}}) {
    if (storage == Storage::planar) line += concat(side, "planar");
    if (storage == Storage::real && problem.kind == Kind::copy) line += concat(side, "real");
  }
  return problem.scale == 1 ? line : line + " scale=" + exact_text(problem.scale);
}

}  // namespace

void log_bench_line(const Problem& problem) {
  if (is_logged(Log::bench))
    write_log(Log::bench, is_rocfft_problem(problem) ? rocfft_command(problem) : extended_line(problem));
}

}  // namespace wavefft
