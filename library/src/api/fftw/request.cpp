#include "api/fftw/request.h"

#include "api/common/log.h"

namespace wavefft::fftw {
namespace {

// Beyond this, a rank is surely a mistake, and its array is not read.
constexpr int most_dimensions = 1024;

void check_list(int rank, const void* entries, const char* rank_name, const char* name) {
  require(rank >= 0 && rank <= most_dimensions, Fault::dimensions, rank_name, " is ", rank,
          ", but must be from 0 to ", most_dimensions);
  if (rank != 0) not_null(entries, name);
}

template <class Value>
Value entry_of(const void* array, size_t index) {
  Value value;
  std::memcpy(&value, static_cast<const char*>(array) + index * sizeof value, sizeof value);
  return value;
}

// In the order of fftw_r2r_kind.
std::pair<AxisKind, Composed> r2r_kind(const void* kinds, size_t index) {
  constexpr std::array composed{Composed::to_halfcomplex, Composed::from_halfcomplex, Composed::hartley};
  constexpr std::array direct{AxisKind::dct1, AxisKind::dct3, AxisKind::dct2, AxisKind::dct4,
                              AxisKind::dst1, AxisKind::dst3, AxisKind::dst2, AxisKind::dst4};
  const int kind = entry_of<int>(not_null(kinds, "kind"), index);
  require(kind >= 0 && kind <= 10, Fault::argument, "kind[", index, "] is ", kind,
          ", but must be from 0 to 10");
  return kind < 3 ? std::pair{AxisKind::dct2, composed.at(kind)}
                  : std::pair{direct.at(kind - 3), Composed::no};
}

Problem problem_with_no_dimensions(const Call& call, int sign) {
  const Storage complex = call.is_split ? Storage::planar : Storage::interleaved;
  Problem problem;
  problem.kind = std::array{sign == -1 ? Kind::complex_forward : Kind::complex_inverse, Kind::real_forward,
                            Kind::real_inverse, Kind::real_to_real}
                     .at(static_cast<size_t>(call.type));
  problem.precision = call.is_double ? Precision::f64 : Precision::f32;
  problem.in.storage =
      call.type == Type::complex || call.type == Type::real_inverse ? complex : Storage::real;
  problem.out.storage =
      call.type == Type::complex || call.type == Type::real_forward ? complex : Storage::real;
  return problem;
}

// The axes are listed slowest first.
Request request_of(const Call& call, const Wishes& wishes, const std::vector<Axis>& axes,
                   const std::vector<Axis>& loops) {
  Request request{problem_with_no_dimensions(call, wishes.sign), {}};
  Problem& problem = request.problem;
  for (size_t i = axes.size(); i-- > 0;) {
    Axis axis = axes[i];
    require(axis.length > 0, Fault::dimensions, "length ", i, " is ", axis.length,
            ", but must be at least 1");
    Composed composed = Composed::no;
    if (call.type == Type::real_to_real) std::tie(axis.kind, composed) = r2r_kind(wishes.kinds, i);
    if (problem.in.storage != problem.out.storage && i == axes.size() - 1) axis.kind = AxisKind::halved;
    if (axis.length == 1 && (axis.kind == AxisKind::complex || composed != Composed::no)) continue;
    if (axis.length == 1) axis.in_stride = axis.out_stride = 1;
    problem.axes.push_back(axis);
    request.composed.push_back(composed);
  }
  if (problem.axes.empty()) problem.kind = Kind::copy;
  for (const Axis& loop : loops) {
    require(loop.length >= 0, Fault::dimensions, "a count of transforms is ", loop.length);
    request.is_empty |= loop.length == 0;
    if (loop.length > 1) problem.loops.push_back(loop);
  }
  validate(problem);
  return request;
}

// With no embed, a spectrum's rows are halved, and real ones in place have room for those.
void set_strides(std::vector<Axis>& axes, int64_t Axis::*stride, const Advanced::Side& side,
                 int row_scalars) {
  auto step = static_cast<size_t>(std::abs(int64_t{side.stride}));
  for (size_t i = axes.size(); i-- > 0;) {
    axes[i].*stride =
        checked_step(step, axes[i].length > 1, Fault::strides, "a stride") * (side.stride < 0 ? -1 : 1);
    const bool is_halved = row_scalars != 0 && i == axes.size() - 1;
    const int64_t extent = side.embed != nullptr ? side.embed[i]
                           : is_halved           ? (axes[i].length / 2 + 1) * row_scalars
                                                 : axes[i].length;
    require(i == 0 || side.embed == nullptr || extent >= 0, Fault::dimensions, "an embed is ", extent);
    step = saturated_product(step, std::max<int64_t>(0, extent));
  }
}

template <class Int>
std::vector<Axis> listed(const typename Guru<Int>::Dimensions& list) {
  std::vector<Axis> axes;
  for (int i = 0; list.entries != nullptr && i < std::min(list.rank, most_dimensions); ++i) {
    const auto [n, is, os] = entry_of<std::array<Int, 3>>(list.entries, i);
    axes.push_back({n, is, os});
  }
  return axes;
}

}  // namespace

Request request_of(const Call& call, const Wishes& wishes, const Advanced& layout) {
  check_list(layout.rank, layout.n, "rank", "n");
  std::vector<Axis> axes =
      mapped(std::vector(layout.n, layout.n + layout.rank), [](int n) { return Axis{n}; });
  const int real_side = call.arrays.in[0] == call.arrays.out[0] ? 2 : 0;
  const bool forward = call.type == Type::real_forward, inverse = call.type == Type::real_inverse;
  set_strides(axes, &Axis::in_stride, layout.in, forward ? real_side : inverse ? 1 : 0);
  set_strides(axes, &Axis::out_stride, layout.out, inverse ? real_side : forward ? 1 : 0);
  return request_of(call, wishes, axes, {{layout.howmany, layout.in.distance, layout.out.distance}});
}

template <class Int>
Request request_of(const Call& call, const Wishes& wishes, const Guru<Int>& layout) {
  check_list(layout.axes.rank, layout.axes.entries, "rank", "dims");
  check_list(layout.loops.rank, layout.loops.entries, "howmany_rank", "howmany_dims");
  return request_of(call, wishes, listed<Int>(layout.axes), listed<Int>(layout.loops));
}

std::ostream& operator<<(std::ostream& text, const Advanced& layout) {
  const auto list = [&](const int* values) {
    return TracedArray<int>{values, static_cast<size_t>(std::max(0, layout.rank)), most_dimensions};
  };
  text << "n " << list(layout.n) << " howmany " << layout.howmany;
  for (const Advanced::Side& side : {layout.in, layout.out})
    text << " embed " << list(side.embed) << " stride " << side.stride << " dist " << side.distance;
  return text;
}

template <class Int>
std::ostream& operator<<(std::ostream& text, const Guru<Int>& layout) {
  for (const auto& [name, list] : {std::pair{"dims", layout.axes}, {" howmany_dims", layout.loops}}) {
    text << name;
    for (const Axis& axis : listed<Int>(list))
      text << " [" << axis.length << ' ' << axis.in_stride << ' ' << axis.out_stride << ']';
  }
  return text;
}

template Request request_of(const Call&, const Wishes&, const Guru<int>&);
template Request request_of(const Call&, const Wishes&, const Guru<std::ptrdiff_t>&);
template std::ostream& operator<<(std::ostream&, const Guru<int>&);
template std::ostream& operator<<(std::ostream&, const Guru<std::ptrdiff_t>&);

}  // namespace wavefft::fftw
