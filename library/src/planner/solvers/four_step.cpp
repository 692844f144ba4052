// A cut inside an axis is the four-step FFT: the axis becomes a matrix, the first job transforms its columns,
// and the second applies twiddles as it loads, and transforms its rows. One of the two stores transposed, so
// that the other can work in place.
//
// The columns of a real axis are transformed in pairs, each as one complex column. The second job separates
// them, and does only the lower half of the rows, whose results above the middle stand in for the other
// rows'.

#include "planner/solvers/four_step.h"

#include <algorithm>
#include <cstdlib>
#include <utility>

namespace wavefft {

namespace {

enum class Home { output, input, work };

// A dimension of the array between the two jobs, and its strides there and on the job's own sides.
struct Part {
  int64_t first_length, length, second_length;  // as each job sees it, and as it is stored
  Place in, out;
  bool in_first, in_second;  // which job transforms it
  Place between = {};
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
        pairs_(halves_axis_ && (split.factor % 2 == 0 || !(job.reversed || job.in.callback))),
        home_(choose_home()) {
    for (size_t axis = 0; axis < job.axes.size(); ++axis) add_axis(axis);
    for (const Dim& loop : job.loops) {
      parts_.push_back(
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
    second.in.twiddled = rows_ > 1;
    second.in.length = length_;
    if (halves_axis_) halve(first, second);
    first.axes = first.loops = second.axes = second.loops = {};
    for (const Part& part : parts_) {
      const Place stored{part.between.offset, 0, 0, part.between.overflow};
      (part.in_first ? first.axes : first.loops).push_back({part.first_length, part.in, stored, part.slots});
      (part.in_second ? second.axes : second.loops)
          .push_back({part.second_length, part.between, part.out, part.slots});
    }
    if (second.axes.empty()) second.axes.emplace_back();
    return halves;
  }

 private:
  [[nodiscard]] Home choose_home() const {
    if ((halves_axis_ && !pairs_) || (rows_ > 1 && job_.aliased)) return Home::work;
    const bool has_room =
        !repeats_a_column() || (job_.out.storage == Storage::interleaved && job_.out.overflow_start < 0);
    if (job_.out.scratch && has_room) return Home::output;
    // The input of a reversed job is where its result will go.
    const bool holds_complex = !job_.real || job_.axes[0].in.offset == 1;
    return job_.reversed && job_.in.scratch && !job_.aliased && holds_complex ? Home::input : Home::work;
  }

  [[nodiscard]] bool repeats_a_column() const { return pairs_ && split_.factor % 2 != 0; }

  void add_axis(size_t axis) {
    const Dim& dim = job_.axes[axis];
    if (axis != split_.axis || rows_ == 1) {
      const int64_t length = job_.out_length(axis);
      parts_.push_back(
          {dim.length, length, length, dim.in, dim.out, axis < split_.axis, axis >= split_.axis});
      return;
    }
    const int64_t cols = split_.factor;
    Part row{rows_, rows_, rows_, dim.in * cols, dim.out, true, false, {0, 0, 1}};
    Part col{cols, cols, cols, dim.in, dim.out * rows_, false, true, {0, 1, 0}};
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
    parts_.insert(parts_.end(), {row, col});
  }

  // Packs the parts, but for `left_out`, in the output's order. Returns their size, in scalars.
  int64_t pack(kernels::i64 Place::*stride, const Part* left_out = nullptr) {
    std::vector<Part*> order;
    for (Part& part : parts_) {
      if (&part != left_out) order.push_back(&part);
    }
    // A spectrum that the batch shares is no guide to the order.
    Place Part::*const side = job_.out.buffer == Buffer::spectrum ? &Part::in : &Part::out;
    std::stable_sort(order.begin(), order.end(), [&](const Part* a, const Part* b) {
      return std::pair{a->slots, std::llabs((a->*side).offset)} <
             std::pair{b->slots, std::llabs((b->*side).offset)};
    });
    int64_t size = 2;
    for (Part* part : order) {
      part->between.*stride = size;
      size *= part->slots != 0 && left_out == nullptr ? part->slots : part->length;
    }
    return size;
  }

  Port place_between(int64_t& work_end) {
    if (home_ == Home::work) {
      work_end = job_.work_start + pack(&Place::offset);
      return job_.work_port();
    }
    Port port = home_ == Home::output ? job_.out : job_.in;
    port.scaled = port.streamed = false;
    for (Part& part : parts_) {
      const Place& strides = home_ == Home::output ? part.out : part.in;
      part.between.offset = strides.offset;
      part.between.overflow = strides.overflow;
    }
    // Some homes are one column short. The last column then lies on the side, in the work buffer.
    Part* columns = repeats_a_column() ? &parts_[1] : nullptr;
    if (port.storage == Storage::real) {
      port.storage = Storage::interleaved;
      if (!pairs_) (columns = parts_.data())->between.offset = 2;
    }
    if (columns != nullptr) {
      const int64_t size = columns->between.overflow = pack(&Place::overflow, columns);
      port.overflow_start = job_.work_start;
      port.first_overflow = -size * (columns->length - 1);
      work_end = job_.work_start + size;
    }
    return port;
  }

  void halve(Job& first, Job& second) const {
    second.out.folded = true;
    second.out.length = length_;
    second.out.period = second.in.period = rows_;
    second.out.position_stride = job_.axes[0].out;
    if (!pairs_) return;
    second.in.paired = true;
    second.in.position_stride = parts_[0].between;
    const Place gap = job_.axes[0].in * (repeats_a_column() ? split_.factor / 2 : 1);
    if (job_.in.is_mapped()) first.in.map_pairs(gap);
    first.real = false;
    first.in.storage = gap.offset == 1 && !job_.in.callback ? Storage::interleaved : Storage::planar;
    first.in.one_buffer = true;
    first.in.imaginary_offset = first.in.offset + gap.offset;
    first.in.scratch = false;
  }

  const Job& job_;
  Split split_;
  int64_t length_, rows_;
  bool halves_axis_, pairs_;
  Home home_;
  std::vector<Part> parts_;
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
  out.scratch &= !(job.aliased && job.in.moves_entries());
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
