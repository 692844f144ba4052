#include "api/fftw/steps.h"

#include "problem/validate.h"
#include "support/numbers.h"

namespace wavefft::fftw {
namespace {

// An array, with a length and a stride for each axis and then for each loop.
struct View {
  Slot slot;
  Storage storage;
  std::vector<int64_t> lengths, strides;
  int64_t offset = 0;

  // The real or the imaginary parts of an interleaved array.
  [[nodiscard]] View part(int index) const {
    return {slot, Storage::real, lengths, mapped(strides, [](int64_t stride) { return 2 * stride; }), index};
  }

  // So many entries of one axis, from `first` on, going up or down.
  [[nodiscard]] View range(size_t axis, int64_t first, int64_t count, int direction = 1) const {
    View view = *this;
    view.offset += first * strides[axis];
    view.lengths[axis] = count;
    view.strides[axis] *= direction;
    return view;
  }
};

// The axes that are transformed at once, with all others as loops.
using Stage = std::vector<size_t>;

class StepWriter {
 public:
  explicit StepWriter(const Request& request)
      : request_(request), whole_(request.problem), dimensions_(axes_and_loops(whole_)) {}

  // Only the first stage reads the input, and only the last writes the output. So with two stages, they may
  // overlap in any way.
  Steps write(bool overlaps) {
    std::vector<Stage> all = stages();
    if (all.empty()) all.emplace_back();
    if (all.size() == 1 && overlaps && !is_composed(all[0])) all.emplace_back();
    const View result = side(output, whole_.out, &Axis::out_stride);
    View from = side(input, whole_.in, &Axis::in_stride);
    for (size_t i = 0; i < all.size(); ++i) {
      const bool has_real_axis = !all[i].empty() && dimensions_[all[i][0]].kind == AxisKind::halved;
      const View& like = has_real_axis || all[i].empty() ? result : from;
      const Storage storage = like.storage == Storage::real ? Storage::real : Storage::interleaved;
      const View to = i + 1 == all.size()
                          ? result
                          : scratch(i % 2 == 0 ? first_scratch : second_scratch, storage, like.lengths);
      is_composed(all[i]) ? add_composed(all[i][0], from, to)
                          : add(kind_of(all[i], has_real_axis), all[i], from, to);
      from = to;
    }
    return result_;
  }

 private:
  [[nodiscard]] bool is_composed(const Stage& stage) const {
    return !stage.empty() && request_.composed[stage[0]] != Composed::no;
  }

  [[nodiscard]] std::vector<Stage> stages() const {
    std::vector<Stage> all;
    for (size_t axis = 0; axis < whole_.axes.size(); ++axis) {
      if (all.empty() || all.back().size() == max_rank || is_composed(all.back()) || is_composed({axis}))
        all.emplace_back();
      all.back().push_back(axis);
    }
    if (whole_.kind == Kind::real_inverse) std::reverse(all.begin(), all.end());
    return all;
  }

  [[nodiscard]] Kind kind_of(const Stage& stage, bool has_real_axis) const {
    if (stage.empty()) return Kind::copy;
    if (has_real_axis || whole_.kind == Kind::real_to_real) return whole_.kind;
    return is_forward(whole_.kind) ? Kind::complex_forward : Kind::complex_inverse;
  }

  [[nodiscard]] View side(Slot slot, const Side& of, int64_t Axis::*stride) const {
    const auto extent = [&](const Axis& axis) { return extent_of(axis.length, axis.kind, of.storage); };
    return {slot, of.storage, mapped(dimensions_, extent), mapped(dimensions_, stride)};
  }

  // Packed in the output's order.
  View scratch(Slot slot, Storage storage, const std::vector<int64_t>& lengths) {
    View view{slot, storage, lengths, lengths};
    int64_t elements = 1;
    for (const size_t i : fastest_first(dimensions_, &Axis::out_stride)) {
      view.strides[i] = elements;
      elements *= lengths[i];
    }
    result_.bytes.at(slot) =
        std::max(result_.bytes.at(slot), elements * element_bytes({storage}, whole_.precision));
    return view;
  }

  void add(Kind kind, const Stage& stage, const View& from, const View& to) {
    Problem problem;
    problem.kind = kind;
    problem.precision = whole_.precision;
    problem.in = {from.storage, {from.offset}};
    problem.out = {to.storage, {to.offset}};
    for (size_t i = 0; i < dimensions_.size(); ++i) {
      Axis axis{from.lengths[i], from.strides[i], to.strides[i]};
      if (axis.length == 0) return;
      if (std::count(stage.begin(), stage.end(), i) == 0) {
        problem.loops.push_back(axis);
        continue;
      }
      axis.length = dimensions_[i].length;
      axis.kind = !is_composed(stage)             ? dimensions_[i].kind
                  : kind == Kind::complex_forward ? AxisKind::complex
                                                  : AxisKind::halved;
      problem.axes.push_back(axis);
    }
    result_.steps.push_back({problem, from.slot, to.slot});
  }

  // A halfcomplex array has the real parts of a spectrum, and then its imaginary parts backwards, but for
  // those that are always zero. The Hartley transform of x is the real part of the Fourier transform of x + i
  // x.
  void add_composed(size_t axis, View from, const View& to) {
    const Composed composed = request_.composed[axis];
    const int64_t n = dimensions_[axis].length, reals = n / 2 + 1, imaginaries = n - reals;
    const View bins = scratch(spectrum, Storage::interleaved,
                              from.range(axis, 0, composed == Composed::hartley ? n : reals).lengths);
    const View imaginary_parts = bins.part(1).range(axis, 1, imaginaries);
    if (composed == Composed::hartley) {
      from.storage = Storage::planar;
      add(Kind::complex_forward, {axis}, from, bins);
      add(Kind::copy, {}, bins.part(0), to);
    } else if (composed == Composed::to_halfcomplex) {
      add(Kind::real_forward, {axis}, from, bins);
      add(Kind::copy, {}, bins.part(0), to);
      add(Kind::copy, {}, imaginary_parts, to.range(axis, n - 1, imaginaries, -1));
    } else {
      add(Kind::copy, {}, from.range(axis, 0, reals), bins.part(0));
      result_.steps.back().zeroes_first = true;
      add(Kind::copy, {}, from.range(axis, n - 1, imaginaries, -1), imaginary_parts);
      add(Kind::real_inverse, {axis}, bins, to);
    }
  }

  const Request& request_;
  const Problem& whole_;
  std::vector<Axis> dimensions_;
  Steps result_;
};

}  // namespace

Steps steps_of(const Request& request, Placement placement) {
  if (placement == Placement::same) {
    Steps direct = StepWriter(request).write(/*overlaps=*/false);
    Problem& problem = direct.steps[0].problem;
    problem.in_place = true;
    if (direct.steps.size() == 1 && is_valid(problem)) return direct;
  }
  return StepWriter(request).write(placement != Placement::apart);
}

}  // namespace wavefft::fftw
