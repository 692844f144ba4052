// Makes the jobs of a split. One between two axes is the row-column algorithm. One inside an axis is
// Cooley-Tukey in its four-step form. The axis becomes a matrix, with sample n = row * cols + col and
// frequency k = row + rows * col. The first job transforms its columns, and so runs along the dimension
// `row`. The second multiplies by w^(row * col) as it loads, and transforms the rows. One of the two stores
// transposed, so that the other can work in place if the caller's array holds the data between them.
//
// In place, the transposed store would overwrite what other tiles have yet to read. So either the data goes
// through a work array, or the job that transposes has a rendezvous.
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
  int64_t first_length, stored_length, second_length;  // a real axis is not as long in all three
  Place in, out;
  bool in_first, in_second;  // which job transforms it
  Place stored = {};
  int64_t slots = 0;
  bool swaps = false;
};

class Splitter {
 public:
  Splitter(const Job& job, Split split, int avoided_stride_bytes)
      : job_(job),
        avoided_stride_(avoided_stride_bytes * 2 / job.value_bytes()),
        split_(split),
        length_(split.axis < job.axes.size() ? job.axes[split.axis].length : 1),
        rows_(length_ / split.factor),
        splits_real_axis_(rows_ > 1 && job.real && split.axis == 0),
        // An odd number of columns repeats one, which a callback would notice.
        pairs_(splits_real_axis_ &&
               (split.factor % 2 == 0 ||
                (job.reversed ? split.pairs_odd_inverse : !job.in.has<parts::Callback>()))),
        home_(choose_home()) {
    for (size_t axis = 0; axis < job.axes.size(); ++axis) add_axis(axis);
    for (const Dim& loop : job.loops) {
      dims_.push_back(
          {loop.length, loop.length, loop.length, loop.in, loop.out, false, false, {}, loop.slots});
    }
  }

  SubJobs sub_jobs() {
    SubJobs sub_jobs{job_, job_, home_ == Home::work, 0};
    auto& [first, second, through_work, work_end, third] = sub_jobs;
    first.out = second.in = place_between(work_end);
    first.work_start = second.work_start = std::max(job_.work_start, work_end);
    first.aliased = home_ == Home::input || (home_ == Home::output && job_.aliased);
    second.aliased = home_ == Home::output;
    second.real = false;
    if (rows_ > 1) second.in.with<parts::Twiddles>();
    second.in.length = length_;
    if (splits_real_axis_) fold_real_axis(first, second);
    first.axes = first.loops = second.axes = second.loops = {};
    for (const Between& dim : dims_) {
      const Place plain{dim.stored.offset, 0, 0, dim.stored.second};
      Dim of_first{dim.first_length, dim.in, plain, dim.slots},
          of_second{dim.second_length, dim.stored, dim.out, dim.slots};
      (second_swaps() ? of_second : of_first).swaps = dim.swaps;
      (dim.in_first ? first.axes : first.loops).push_back(of_first);
      (dim.in_second ? second.axes : second.loops).push_back(of_second);
    }
    if (second.axes.empty()) second.axes.emplace_back();  // of length 1, so the job only copies
    return sub_jobs;
  }

 private:
  [[nodiscard]] bool second_swaps() const { return split_.swaps && rows_ <= split_.factor; }

  [[nodiscard]] Home choose_home() const {
    if (split_.swaps) return Home::output;
    if ((splits_real_axis_ && !pairs_) || (rows_ > 1 && job_.aliased)) return Home::work;
    // A repeated column makes the data one column too long. That can overflow, but only from an interleaved
    // array, and only once.
    const bool has_room =
        !repeats_a_column() || (job_.out.storage == Storage::interleaved && !job_.out.has<parts::Overflow>());
    if (job_.out.can_hold_intermediates() && has_room) return Home::output;
    // The input of a reversed job is where its result will go.
    // Real samples can be seen as complex values only if they are contiguous, and pairs are neighbours.
    const bool holds_complex = !job_.real || (job_.axes[0].in.offset == 1 && !repeats_a_column());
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
    Between row{rows_, rows_, rows_, dim.in * cols, dim.out, true, false};
    Between col{cols, cols, cols, dim.in, dim.out * rows_, false, true};
    // The exponent of a twiddle is a place's frequency times its position.
    row.stored.frequency = col.stored.position = 1;
    row.swaps = col.swaps = split_.swaps;
    if (splits_real_axis_) {
      row.second_length = rows_ / 2 + 1;
      row.out.position = row.out.frequency = 1;
      col.out.position = rows_;
      if (!pairs_) row.stored_length = row.second_length;
    }
    if (pairs_) {
      col.first_length = col.stored_length = (cols + 1) / 2;
      if (!repeats_a_column()) col.in = col.in * 2;
      if (split_.pairs_odd_inverse) col.in.frequency = 1;
    }
    dims_.insert(dims_.end(), {row, col});
  }

  // The dimensions, packed in the output's order. Given one of them, this is the overflow column instead,
  // which is a single entry of that one.
  [[nodiscard]] std::vector<WorkDim> work_dims(const Between* overflowing) const {
    // A spectrum that the batch shares is no guide to the order.
    Place Between::*const guide = job_.out.buffer == Buffer::spectrum ? &Between::in : &Between::out;
    std::vector<WorkDim> dims;
    for (const Between& dim : dims_) {
      // The overflow column is never a ring, but the slices are still its outermost dimension.
      const int64_t slots = overflowing != nullptr && dim.slots != 0 ? dim.stored_length : dim.slots;
      dims.push_back({&dim == overflowing ? 1 : dim.stored_length, slots, (dim.*guide).offset});
    }
    return dims;
  }

  // Sets one field of every stored stride to that of a packed array, and returns the array's size in scalars.
  int64_t set_packed_strides(std::vector<WorkDim> packed, kernels::i64 Place::*field) {
    const int64_t size = pack(packed, 2, avoided_stride_);
    for (size_t i = 0; i < dims_.size(); ++i) dims_[i].stored.*field = packed[i].stride;
    return size;
  }

  // Gives the data between the jobs its strides in its home, and returns the port for it.
  Port place_between(int64_t& work_end) {
    if (home_ == Home::work) {
      work_end = job_.work_start + set_packed_strides(work_dims(nullptr), &Place::offset);
      return job_.work_port();
    }
    Port port = (home_ == Home::output ? job_.out : job_.in).for_intermediates();
    for (Between& dim : dims_) {
      const Place& strides = home_ == Home::input || (dim.swaps && second_swaps()) ? dim.in : dim.out;
      dim.stored.offset = strides.offset;
      if (port.has<parts::Overflow>()) dim.stored.second = strides.second;
    }
    // Two homes are one entry too short along a dimension. The pairs of an odd number of columns are, and so
    // is the n / 2 + 1 of a whole real axis's spectrum, in the room of its n samples.
    Between* too_long = repeats_a_column() ? &dims_[1] : nullptr;
    if (port.storage == Storage::real) {
      port.storage = Storage::interleaved;
      if (!pairs_) {
        too_long = dims_.data();
        too_long->stored.offset = 2;
      }
    }
    if (too_long != nullptr) {
      const int64_t size = set_packed_strides(work_dims(too_long), &Place::second);
      too_long->stored.second = size;
      auto& overflow = port.with<parts::Overflow>();
      overflow.start = job_.work_start;
      overflow.first = -size * (too_long->stored_length - 1);  // so that it reaches 0 at the last entry
      work_end = job_.work_start + size;
    }
    return port;
  }

  void fold_real_axis(Job& first, Job& second) const {
    second.out.with<parts::Folding>();
    second.out.length = length_;
    second.out.period = second.in.period = rows_;
    second.out.position_stride = job_.axes[0].out;
    if (!pairs_) return;
    second.in.with<parts::Pairing>();
    second.in.position_stride = dims_[0].stored;
    // The first job sees each column's partner, `gap` away, as its imaginary plane. Neighbours are one
    // interleaved value, unless a callback must be called for each real.
    const Place gap = job_.axes[0].in * (repeats_a_column() ? split_.factor / 2 : 1);
    first.in.pair_up(gap);
    first.real = false;
    if (split_.pairs_odd_inverse) first.in.with<parts::Unpaired>();
    first.in.storage = gap.offset == 1 && !job_.in.has<parts::Callback>() && !split_.pairs_odd_inverse
                           ? Storage::interleaved
                           : Storage::planar;
    first.in.one_buffer = true;
    first.in.imaginary_offset = first.in.offset + gap.offset;
    first.in.writable = false;  // this view of the array is no home for a further split
  }

  const Job& job_;
  int64_t avoided_stride_;
  Split split_;
  int64_t length_, rows_;
  bool splits_real_axis_, pairs_;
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

// Several outputs share one input, so the first job is done once, into an array of its own. The middle job
// reads that for each output.
void share_first_job(SubJobs& sub_jobs, Job job, Split split, size_t outputs) {
  job.loops[outputs].length = 1;
  job.in.writable = false;
  job.work_start = sub_jobs.first.work_start;
  const SubJobs shared = split_job(inverse_to(job, job.in, &Dim::in), split);
  sub_jobs.first = shared.first;
  sub_jobs.first.reversed = false;
  Job& middle = sub_jobs.second;
  middle.aliased = false;
  middle.in = shared.second.in;
  for (const auto dims : {&Job::axes, &Job::loops}) {
    for (size_t i = 0; i < (middle.*dims).size(); ++i) (middle.*dims)[i].in = (shared.second.*dims)[i].in;
  }
  Dim& loop = middle.loops[middle.loops.size() - job.loops.size() + outputs];
  loop.in = {};
  loop.fans_out = true;
  sub_jobs.through_work = true;
  sub_jobs.work_end = middle.work_start = shared.work_end;
}

}  // namespace

SubJobs split_job(const Job& job, Split split, int avoided_stride_bytes) {
  return Splitter(job, split, avoided_stride_bytes).sub_jobs();
}

// A convolution is a first job, a middle one and the first's inverse, with one array between them in which
// the middle job works in place. That array must be one that the inverse can use. So both sides are split as
// inverses, which gives them the same dimensions, and the first job is then turned round and pointed at the
// last one's array.
SubJobs split_convolution(const Job& job, Split split) {
  // In place, the first job may store each column only over itself. If the input has a compact window, its
  // entries lie where other columns would go, so the caller's array is no home.
  Port out = job.out;
  if (job.aliased && job.in.has<parts::Mapping>() && job.in.get<parts::Mapping>().moves_entries())
    out.writable = false;
  SubJobs sub_jobs = split_job(inverse_to(job, out, &Dim::out), split);
  const Job& last = sub_jobs.third.emplace(sub_jobs.first);
  Job& first = sub_jobs.first = split_job(inverse_to(job, job.in, &Dim::in), split).first;
  first.reversed = false;
  first.aliased = job.aliased && !sub_jobs.through_work;
  first.out = last.out;
  first.work_start = last.work_start;
  Job& middle = sub_jobs.second;
  middle.reversed = false;
  middle.aliased = true;
  middle.spectrum = std::exchange(middle.out, middle.in);
  for (const auto dims : {&Job::axes, &Job::loops}) {
    for (size_t i = 0; i < (first.*dims).size(); ++i) (first.*dims)[i].out = (last.*dims)[i].out;
    for (Dim& dim : middle.*dims) dim.spectrum = std::exchange(dim.out, dim.in);
  }
  const auto outputs = find_if(job.loops, std::mem_fn(&Dim::fans_out));
  if (outputs != job.loops.end()) share_first_job(sub_jobs, job, split, outputs - job.loops.begin());
  return sub_jobs;
}

}  // namespace wavefft
