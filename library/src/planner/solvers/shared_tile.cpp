// One pass for up to three axes, of which any may have windows, or a cosine or sine transform.
//
// The first axis of real data is mapped as mappings.cpp says, which leaves complex values whose two parts are
// independent. So each other cosine or sine transform must act on both parts alike, and is done by complex
// arithmetic that is linear:
//
// I    The FFT of the even or odd extension.
// II   The FFT of the even entries followed by the odd ones backwards, and then a step that mixes k with n -
// k. III  The transpose of that. IV   As type II, with phases on the entries, and mixing k with n - 1 - k.

#include "planner/solvers/mappings.h"
#include "planner/solvers/solvers.h"

namespace wavefft::solvers {

namespace {

using Table = parts::IndexTables::Axis;

// Of one axis, in the job's forward direction.
class Tables {
 public:
  explicit Tables(const Dim& axis)
      : n_(axis.length),
        sine_(axis.kind >= AxisKind::dst1),
        type_(is_fourier(axis.kind)
                  ? 0
                  : 1 + (static_cast<int>(axis.kind) - static_cast<int>(AxisKind::dct1)) % 4) {}

  [[nodiscard]] int64_t fft_length() const { return type_ != 1 ? n_ : sine_ ? 2 * (n_ + 1) : 2 * (n_ - 1); }
  [[nodiscard]] bool needs_quarter_turn() const { return type_ == 1 && sine_; }
  [[nodiscard]] Mixing mixing() const {
    return std::array{Mixing::none, Mixing::none, Mixing::after, Mixing::before, Mixing::shifted}.at(type_);
  }

  // For the FFT's samples, or else its frequencies. The count is 0 if they are stored as they are.
  [[nodiscard]] Table of(bool samples, const Window& window, bool is_read) const {
    Table table{static_cast<int>(fft_length()), rule_of(window, n_, /*is_halved=*/false, is_read)};
    parts::Mapping::Options& rule = table.rule;
    if (type_ == 1) {
      rule.real_first = sine_ ? -1 : 0;
      rule.mirror = !is_read ? 0 : sine_ ? 2 * n_ : 2 * n_ - 2;
      rule.overruns = table.has_images = true;
      rule.negates = sine_;
    } else if (type_ != 0 && samples == (type_ != 3)) {
      rule.real_step = 2;
      rule.mirror = 2 * n_ - 1;
      rule.negates = sine_ == (type_ != 4);
    } else if (sine_) {
      rule.real_first = n_ - 1;
      rule.real_step = -1;
    } else if (!window.drops_some()) {
      table.count = 0;
    }
    return table;
  }

 private:
  int64_t n_;
  bool sine_;
  int type_;
};

void map_by_tables(Job& job, size_t index) {
  Dim& axis = job.axes[index];
  // A reversed job runs the transpose of what it describes.
  if (job.reversed) axis.kind = inverse_of(axis.kind);
  const Tables tables(axis);
  const auto add = [&](Port& port, const Table& table) {
    if (table.count != 0) port.with<parts::IndexTables>().axes[index] = table;
  };
  add(job.in, tables.of(/*samples=*/true, axis.in_window, !job.reversed));
  add(job.out, tables.of(job.spectrum.has_value(), axis.out_window, job.reversed));
  // A convolution's way back undoes any signs and turns of its frequencies, so it needs none.
  if (job.spectrum) {
    Table frequencies = tables.of(/*samples=*/false, {}, /*is_read=*/true);
    frequencies.rule.negates = false;
    add(*job.spectrum, frequencies);
  } else if (tables.needs_quarter_turn()) {
    ++job.out.with<parts::IndexTables>().quarter_turns;
  }
  axis = {tables.fft_length(), axis.in, axis.out, 0, axis.spectrum};
  axis.mixing = tables.mixing();
}

}  // namespace

Candidates shared_tile(const Job& given, const Search& search) {
  const bool is_real_to_real = !given.real && !given.spectrum && given.out.storage == Storage::real;
  const bool maps_first_axis = is_real_to_real || is_fourier(given.axes[0].kind);
  const auto is_refused = [&](const Dim& axis) {
    return joins_nyquist(given, axis) || axis.length > 1 << 16;
  };
  if (given.axes.size() > kernels::max_transformed_axes || (given.axes.size() == 1 && maps_first_axis) ||
      any_of(given.axes, is_refused))
    return {};
  Job job = given;
  if (is_real_to_real) job.set_scales(Direction::neither);
  if (maps_first_axis && !job.axes[0].is_plain()) job = with_mappings(job);
  for (size_t axis = maps_first_axis ? 1 : 0; axis < job.axes.size(); ++axis) {
    if (!job.axes[axis].is_plain()) map_by_tables(job, axis);
  }
  return search.all_in_one_pass(job);
}

}  // namespace wavefft::solvers
