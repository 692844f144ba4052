#include "problem/overlap.h"

#include <algorithm>
#include <numeric>
#include <tuple>
#include <utility>

#include "problem/validate.h"

namespace wavefft {
namespace {

// A step that may be taken from 0 to `most` times.
struct Term {
  int64_t step, most;
};

// The x with a * x = b, modulo a number that is coprime to a.
int64_t modular_quotient(int64_t b, int64_t a, int64_t modulus) {
  int64_t inverse = 1, other = 0;
  for (int64_t rest = modulus; rest != 0;) {
    inverse = std::exchange(other, inverse - a / rest * other);
    a = std::exchange(rest, a % rest);
  }
  __extension__ using Wide = __int128;
  return static_cast<int64_t>((Wide{inverse} * b % modulus + modulus) % modulus);
}

// Whether some of the steps add up to a target. It branches on the term that has the fewest choices left,
// given the reach and the greatest common divisor of the others.
class StepSearch {
 public:
  bool reaches(std::vector<Term> terms, int64_t target) {
    sort_by(terms, &Term::step);
    std::vector<Term> merged;
    for (const Term term : terms) {
      if (term.step == 0 || term.most == 0) continue;
      // Two terms merge if together they reach every multiple of the smaller step, with no gap.
      const auto absorbs = [&](Term small) {
        return term.step % small.step == 0 && term.step / small.step <= small.most + 1;
      };
      if (const auto small = find_if(merged, absorbs); small != merged.end()) {
        small->most += term.step / small->step * term.most;
      } else {
        merged.push_back(term);
      }
    }
    return search(merged, target);
  }

 private:
  struct Choices {
    int64_t first, period, count;
  };

  static Choices choices_for(const std::vector<Term>& terms, size_t index, int64_t target) {
    int64_t reach = 0, divisor = 0;
    for (size_t other = 0; other < terms.size(); ++other) {
      if (other == index) continue;
      reach += terms[other].step * terms[other].most;
      divisor = std::gcd(divisor, terms[other].step);
    }
    const auto [step, most] = terms[index];
    const int64_t common = std::gcd(step, divisor), period = std::max<int64_t>(1, divisor / common);
    if (target < 0 || target % common != 0) return {0, 1, 0};
    const int64_t low = target <= reach ? 0 : (target - reach + step - 1) / step;
    const int64_t high = std::min(most, target / step);
    const int64_t first =
        low + (modular_quotient(target / common, step / common, period) - low % period + period) % period;
    return {first, period, first > high ? 0 : (high - first) / period + 1};
  }

  bool search(std::vector<Term> terms, int64_t target) {
    if (terms.empty()) return target == 0;
    budget_ -= static_cast<int64_t>(terms.size() * terms.size());
    size_t chosen = 0;
    Choices fewest = choices_for(terms, 0, target);
    for (size_t index = 1; index < terms.size() && fewest.count > 1; ++index) {
      const Choices choices = choices_for(terms, index, target);
      if (choices.count < fewest.count) std::tie(chosen, fewest) = std::pair{index, choices};
    }
    const int64_t step = terms[chosen].step;
    terms.erase(terms.begin() + static_cast<std::ptrdiff_t>(chosen));
    for (int64_t i = 0; i < fewest.count && budget_ > 0; ++i) {
      if (search(terms, target - (fewest.first + i * fewest.period) * step)) return true;
    }
    return false;
  }

  int64_t budget_ = 1 << 22;
};

int64_t reach_of(const Region& region) {
  int64_t reach = 0;
  for (const auto [length, stride] : region.extents) reach += stride * (length - 1);
  return reach;
}

// The regions' strides are not negative, and `b`'s pointer is `distance` past `a`'s.
bool share_a_byte(const Region& a, const Region& b, int64_t distance, StepSearch& search) {
  // Steps forward from a's first byte and back from b's last must meet.
  std::vector<Term> terms;
  for (const Region* region : {&a, &b}) {
    for (const auto [length, stride] : region->extents) terms.push_back({stride, length - 1});
  }
  return search.reaches(std::move(terms), distance + b.start + reach_of(b) - a.start);
}

// What the problem may touch of one plane of a side. An input's window leaves a gap in it, unless that may be
// scratch memory.
std::vector<Region> regions_of(const Problem& problem, bool is_input, bool written, int64_t offset) {
  const Side& side = is_input ? problem.in : problem.out;
  const int unit = element_bytes(side, problem.precision);
  const bool only_real_parts = problem.kind == Kind::copy && problem.out.storage == Storage::real && !written;
  std::vector<Region> regions{
      {offset * unit, {{only_real_parts ? scalar_bytes(problem.precision_of(side)) : unit, 1}}}};
  for (const Axis& axis : axes_and_loops(problem)) {
    const Window kept = is_input ? axis.in_window : axis.out_window;
    const int64_t stored = stored_extent(problem, axis, is_input);
    if (stored == 1) continue;
    const int64_t step = (is_input ? axis.in_stride : axis.out_stride) * unit;
    std::vector<std::pair<int64_t, int64_t>> runs{{0, stored}};
    if (kept.drops_some() && !kept.compact && !written)
      runs = {{0, kept.first}, {stored - kept.last, kept.last}};
    std::vector<Region> longer;
    for (const auto& [first, length] : runs) {
      for (size_t i = 0; length != 0 && i < regions.size(); ++i) {
        Region& region = longer.emplace_back(regions[i]);
        region.start += first * step;
        region.extents.push_back({length, step});
      }
    }
    regions = std::move(longer);
  }
  return regions;
}

}  // namespace

bool overlaps_itself(std::vector<Extent> extents) {
  for (Extent& extent : extents) extent.stride = std::abs(extent.stride);
  sort_by(extents, &Extent::stride);
  // The slowest index that differs is at least 1 more, and the faster ones differ either way.
  StepSearch search;
  std::vector<Term> faster;
  int64_t reach = 0;
  for (const auto [length, stride] : extents) {
    if (length == 1) continue;
    faster.push_back({stride, length - 2});
    if (stride <= reach && search.reaches(faster, reach - stride)) return true;
    faster.back().most = 2 * (length - 1);
    reach += stride * (length - 1);
  }
  return false;
}

std::vector<int64_t> turns_of(const Problem& problem) {
  std::vector<int64_t> turns(problem.loops.size(), 1);
  if (!problem.accumulates) return turns;
  std::vector<Extent> apart;
  for (const Axis& axis : axes_and_loops(problem))
    apart.push_back({stored_extent(problem, axis, false), axis.out_stride});
  if (!overlaps_itself(apart)) return turns;
  Extent* const loops = apart.data() + problem.axes.size();
  for (size_t i = 0; i < turns.size(); ++i) {
    if (problem.loops[i].channels == Channels::none) loops[i].length = 1;
  }
  for (const size_t i : fastest_first(problem.loops, &Axis::out_stride)) {
    const Axis& loop = problem.loops[i];
    if (loop.channels != Channels::none) continue;
    for (int64_t& count = turns[i]; count < loop.length && count <= most_turns; ++count) {
      loops[i] = {(loop.length + count - 1) / count, loop.out_stride * count};
      if (!overlaps_itself(apart)) break;
      loops[i].length = 1;
    }
  }
  return turns;
}

void DisjointArrays::add(Array array) {
  int64_t first = INT64_MAX, end = INT64_MIN;
  for (Region& region : array.regions) {
    for (auto& [length, stride] : region.extents) {
      if (stride < 0) region.start += stride * (length - 1);
      stride = std::abs(stride);
    }
    first = std::min(first, region.start);
    end = std::max(end, region.start + reach_of(region) + 1);
  }
  arrays_.push_back({std::move(array), first, end});
}

void DisjointArrays::check(const void* const* pointers) const {
  for (size_t later = 1; later < arrays_.size(); ++later) {
    const Bounded& b = arrays_[later];
    for (size_t earlier = 0; earlier < later && pointers[b.pointer] != nullptr; ++earlier) {
      const Bounded& a = arrays_[earlier];
      if ((!a.written && !b.written) || a.pointer == b.pointer || pointers[a.pointer] == nullptr) continue;
      const auto distance = static_cast<int64_t>(reinterpret_cast<uintptr_t>(pointers[b.pointer]) -
                                                 reinterpret_cast<uintptr_t>(pointers[a.pointer]));
      if (distance < a.end - b.first && distance > a.first - b.end) check_pair(earlier, later, distance);
    }
  }
}

void DisjointArrays::check_pair(size_t earlier, size_t later, int64_t distance) const {
  const std::lock_guard lock(mutex_);
  const auto known = cleared_.find({earlier, later});
  if (known != cleared_.end() && known->second == distance) return;
  const Bounded &a = arrays_[earlier], &b = arrays_[later];
  StepSearch search;
  for (const Region& one : a.regions) {
    for (const Region& other : b.regions) {
      require(!share_a_byte(one, other, distance, search), b.fault, b.name, " overlaps ", a.name,
              ": its pointer is ", std::abs(distance), distance < 0 ? " bytes before" : " bytes after",
              " the other");
    }
  }
  cleared_[{earlier, later}] = distance;
}

void add_arrays(DisjointArrays& arrays, const Problem& problem, size_t work_bytes) {
  for (const bool is_input : {true, false}) {
    const Side& side = is_input ? problem.in : problem.out;
    if (side.calls_back()) continue;
    const bool written = !is_input || problem.in_place || problem.may_overwrite_input;
    const bool in_first_buffer = is_input || problem.in_place;
    const bool only_real_parts = problem.kind == Kind::copy && problem.out.storage == Storage::real;
    for (int plane = 0; plane < (only_real_parts ? 1 : plane_count(side)); ++plane) {
      arrays.add({concat(in_first_buffer ? "in" : "out", "_buffer[", plane, "]"),
                  (in_first_buffer ? in_planes : out_planes) + plane, written,
                  regions_of(problem, is_input, written, side.offsets.at(plane))});
    }
  }
  for (const SideArray& array : side_arrays(problem)) {
    Region bytes{0, {{array.element_bytes, 1}}};
    for (const auto [length, stride] : array.extents) {
      if (length > 1) bytes.extents.push_back({length, stride * array.element_bytes});
    }
    arrays.add({concat("the ", array.name),
                side_pointers + SideArrays::index_of(array.buffer),
                array.buffer == Buffer::energies,
                {bytes}});
  }
  if (work_bytes != 0)
    arrays.add({"the work buffer",
                work_pointer,
                true,
                {{0, {{static_cast<int64_t>(work_bytes), 1}}}},
                Fault::work_buffer});
}

}  // namespace wavefft
