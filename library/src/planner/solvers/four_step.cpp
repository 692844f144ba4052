// A split between two axes is the row-column algorithm. A split inside an axis is Cooley-Tukey in its
// four-step form: the axis becomes a matrix, the first job transforms its columns, and the second applies
// twiddles as it loads, and transforms its rows. One of the two stores transposed, so that the other can work
// in place.
//
// The columns of a real axis are transformed in pairs, each as one complex column. The second job separates
// them, and does only the lower half of the rows, whose results above the middle stand in for the other
// rows'. Those are the ports' Pairing and Folding.

#include "planner/solvers/four_step.h"

#include <algorithm>
#include <cstdlib>
#include <utility>

namespace wavefft {

namespace {

// The array that holds the data between the two jobs.
enum class Home { output, input, work };

// A dimension of the array between the two jobs, and its strides there and on the job's own sides.
struct Between {
  int64_t first_length, length, second_length;  // as each job sees it, and as it is stored
  Place in, out;
  bool in_first, in_second;  // which job transforms it
  Place stored = {};
  int64_t slots = 0;
};

class Splitter {
 public:
  Splitter(const Job& job, Split split)
      : job_(job),
        split_(split),
        length_(split.axis < job.axes.size() ? job.axes[split.axis].length : 1),
        rows_(length_ / split.factor),
        halves_axis_(rows_ > 1 && job.real && split.axis == 0),
        // An odd number of columns repeats one, which a callback would notice and an inverse would overwrite.
        pairs_(halves_axis_ && (split.factor % 2 == 0 || !(job.reversed || job.in.has<parts::Callback>()))),
        home_(choose_home()) {
    for (size_t axis = 0; axis < job.axes.size(); ++axis) add_axis(axis);
    for (const Dim& loop : job.loops) {
      dims_.push_back(
          {loop.length, loop.length, loop.length, loop.in, loop.out, false, false, {}, loop.slots});
    }
  }

  Halves halves() {
    Halves halves{job_, job_, home_ == Home::work, 0};
    auto& [first, second, through_work, work_end, third] = halves;
    first.out = second.in = place_between(work_end);
    first.work_start = second.work_start = std::max(job_.work_start, work_end);
    first.aliased = home_ == Home::input || (home_ == Home::output && job_.aliased);
    second.aliased = home_ == Home::output;
    second.real = false;
    if (rows_ > 1) second.in.with<parts::Twiddles>();
    second.in.length = length_;
    if (halves_axis_) halve(first, second);
    first.axes = first.loops = second.axes = second.loops = {};
    for (const Between& dim : dims_) {
      const Place plain{dim.stored.offset, 0, 0, dim.stored.overflow};
      (dim.in_first ? first.axes : first.loops).push_back({dim.first_length, dim.in, plain, dim.slots});
      (dim.in_second ? second.axes : second.loops)
          .push_back({dim.second_length, dim.stored, dim.out, dim.slots});
    }
    if (second.axes.empty()) second.axes.emplace_back();
    return halves;
  }

 private:
  [[nodiscard]] Home choose_home() const {
    if ((halves_axis_ && !pairs_) || (rows_ > 1 && job_.aliased)) return Home::work;
    const bool has_room =
        !repeats_a_column() || (job_.out.storage == Storage::interleaved && !job_.out.has<parts::Overflow>());
    if (job_.out.can_hold_intermediates() && has_room) return Home::output;
    // The input of a reversed job is where its result will go.
    const bool holds_complex = !job_.real || job_.axes[0].in.offset == 1;
    return job_.reversed && job_.in.can_hold_intermediates() && !job_.aliased && holds_complex ? Home::input
                                                                                               : Home::work;
  }

  [[nodiscard]] bool repeats_a_column() const { return pairs_ && split_.factor % 2 != 0; }

  void add_axis(size_t axis) {
    const Dim& dim = job_.axes[axis];
    if (axis != split_.axis || rows_ == 1) {
      const int64_t length = job_.out_length(axis);
      dims_.push_back({dim.length, length, length, dim.in, dim.out, axis < split_.axis, axis >= split_.axis});
      return;
    }
    const int64_t cols = split_.factor;
    Between row{rows_, rows_, rows_, dim.in * cols, dim.out, true, false, {0, 0, 1}};
    Between col{cols, cols, cols, dim.in, dim.out * rows_, false, true, {0, 1, 0}};
    if (halves_axis_) {
      row.second_length = rows_ / 2 + 1;
      row.out.position = row.out.frequency = 1;
      col.out.position = rows_;
      if (!pairs_) row.length = row.second_length;
    }
    if (pairs_) {
      col.first_length = col.length = (cols + 1) / 2;
      if (!repeats_a_column()) col.in = col.in * 2;
    }
    dims_.insert(dims_.end(), {row, col});
  }

  // Packs the dimensions in the output's order, and returns their size in scalars. Given a dimension, it lays
  // out the overflow column instead, which is one entry of that dimension.
  int64_t lay_out(const Between* overflowing = nullptr) {
    // A spectrum that the batch shares is no guide to the order.
    Place Between::*const guide = job_.out.buffer == Buffer::spectrum ? &Between::in : &Between::out;
    std::vector<WorkDim> packed;
    for (const Between& dim : dims_) {
      // The overflow column is never a ring, but the slices are still its outermost dimension.
      const int64_t slots = overflowing != nullptr && dim.slots != 0 ? dim.length : dim.slots;
      packed.push_back({&dim == overflowing ? 1 : dim.length, slots, (dim.*guide).offset});
    }
    const int64_t size = pack(packed, 2);
    for (size_t i = 0; i < dims_.size(); ++i)
      dims_[i].stored.*(overflowing != nullptr ? &Place::overflow : &Place::offset) = packed[i].stride;
    return size;
  }

  Port place_between(int64_t& work_end) {
    if (home_ == Home::work) {
      work_end = job_.work_start + lay_out();
      return job_.work_port();
    }
    Port port = (home_ == Home::output ? job_.out : job_.in).for_intermediates();
    for (Between& dim : dims_) {
      const Place& strides = home_ == Home::output ? dim.out : dim.in;
      dim.stored.offset = strides.offset;
      dim.stored.overflow = strides.overflow;
    }
    // Some homes are one column short. The last column then overflows into the work buffer.
    Between* columns = repeats_a_column() ? &dims_[1] : nullptr;
    if (port.storage == Storage::real) {
      port.storage = Storage::interleaved;
      if (!pairs_) (columns = dims_.data())->stored.offset = 2;
    }
    if (columns != nullptr) {
      const int64_t size = columns->stored.overflow = lay_out(columns);
      auto& overflow = port.with<parts::Overflow>();
      overflow.start = job_.work_start;
      overflow.first = -size * (columns->length - 1);
      work_end = job_.work_start + size;
    }
    return port;
  }

  void halve(Job& first, Job& second) const {
    second.out.with<parts::Folding>();
    second.out.length = length_;
    second.out.period = second.in.period = rows_;
    second.out.position_stride = job_.axes[0].out;
    if (!pairs_) return;
    second.in.with<parts::Pairing>();
    second.in.position_stride = dims_[0].stored;
    const Place gap = job_.axes[0].in * (repeats_a_column() ? split_.factor / 2 : 1);
    if (job_.in.has<parts::Mapping>()) first.in.with<parts::Mapping>().map_pairs(gap);
    first.real = false;
    first.in.storage =
        gap.offset == 1 && !job_.in.has<parts::Callback>() ? Storage::interleaved : Storage::planar;
    first.in.one_buffer = true;
    first.in.imaginary_offset = first.in.offset + gap.offset;
    first.in.writable = false;
  }

  const Job& job_;
  Split split_;
  int64_t length_, rows_;
  bool halves_axis_, pairs_;
  Home home_;
  std::vector<Between> dims_;
};

// The inverse transform from a convolution's spectrum to one of its sides.
Job inverse_to(const Job& convolution, const Port& port, Place Dim::*side) {
  Job job = convolution;
  job.reversed = true;
  job.aliased = false;
  job.in = port;
  job.out = job.spectrum.value_or(Port{});
  job.spectrum.reset();
  for (auto* dims : {&job.axes, &job.loops}) {
    for (Dim& dim : *dims) dim = {dim.length, dim.*side, dim.spectrum, dim.slots};
  }
  return job;
}

}  // namespace

Halves split_job(const Job& job, Split split) { return Splitter(job, split).halves(); }

// The array between is the one that the inverse would use, and the middle job works in place there.
Halves split_convolution(const Job& job, Split split) {
  // In place, a column may be stored only over itself. A window that closes its gap puts others there.
  Port out = job.out;
  if (job.aliased && job.in.has<parts::Mapping>() && job.in.get<parts::Mapping>().moves_entries())
    out.writable = false;
  Halves halves = split_job(inverse_to(job, out, &Dim::out), split);
  const Job& last = halves.third.emplace(halves.first);
  Job& first = halves.first = split_job(inverse_to(job, job.in, &Dim::in), split).first;
  first.reversed = false;
  first.aliased = job.aliased && !halves.through_work;
  first.out = last.out;
  first.work_start = last.work_start;
  Job& middle = halves.second;
  middle.reversed = false;
  middle.aliased = true;
  middle.spectrum = std::exchange(middle.out, middle.in);
  for (const auto dims : {&Job::axes, &Job::loops}) {
    for (size_t i = 0; i < (first.*dims).size(); ++i) (first.*dims)[i].out = (last.*dims)[i].out;
    for (Dim& dim : middle.*dims) dim.spectrum = std::exchange(dim.out, dim.in);
  }
  return halves;
}

}  // namespace wavefft
