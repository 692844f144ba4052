// A permutation in place that no single pass can do, as a list of copies that do not overlap. The loops whose
// strides change are called the block, and the others are its repeats. A small block goes through scratch
// memory, a large one is reduced to transposes of matrices, and moves.h has those.

#include <algorithm>
#include <cstdlib>
#include <utility>

#include "planner/solvers/moves.h"
#include "planner/solvers/solvers.h"
#include "problem/permutation.h"
#include "support/numbers.h"

namespace wavefft::solvers {

namespace {

using Loops = std::vector<Dim>;

int64_t count(const Loops& loops) {
  int64_t elements = 1;
  for (const Dim& loop : loops) elements *= loop.length;
  return elements;
}

Loops joined(Loops a, const Loops& b) {
  append(a, b);
  return a;
}

Loops sorted(Loops loops, Place Dim::*side) {
  sort_by(loops, [&](const Dim& loop) { return std::llabs((loop.*side).offset); });
  return loops;
}

class Permuter {
 public:
  Permuter(const Job& job, const Search& search)
      : job_(job),
        search_(search),
        scratch_(
            std::max<int64_t>(job.batch() / 10, search.options.small_work_bytes / job.in.element_bytes())) {}

  // Returns whether it found a way.
  bool permute(const Loops& block, const Loops& repeats, int64_t start) {
    if (in_one_pass(joined(block, repeats), start)) return true;
    if (count(block) <= scratch_) return through_scratch(block, sorted(repeats, &Dim::in), start);
    if (block.size() > 2) return by_exchanges(joined(block, repeats), start);
    if (repeats.empty()) return by_moves(sorted(block, &Dim::in), start);
    // Fewer than ten, since the block is more than a tenth of the data.
    const Loops others(repeats.begin(), repeats.end() - 1);
    for (int64_t i = 0; i < repeats.back().length; ++i) {
      if (!permute(block, others, start + i * repeats.back().in.offset)) return false;
    }
    return true;
  }

  [[nodiscard]] const Candidate& result() const { return result_; }

 private:
  [[nodiscard]] Port data_at(int64_t start) const {
    Port port = job_.in;
    port.advance({start});
    return port;
  }

  Port scratch_at(int64_t start, int64_t elements) {
    Port port = job_.work_port();
    port.precision = job_.in.precision;
    if (job_.in.storage == Storage::real) port.storage = Storage::real;
    port.offset = start * port.element_scalars();
    const int64_t bytes = (start + elements) * port.element_bytes();
    result_.work_end = std::max(result_.work_end, ceil_div<int64_t>(bytes, job_.value_bytes() / 2));
    return port;
  }

  bool copy(const Port& from, const Port& to, const Loops& loops, bool aliased = false) {
    Job job = job_;
    job.in = from;
    job.out = to;
    job.loops = loops;
    job.aliased = aliased;
    const auto pass = search_.solve_in_one_pass(job);
    if (pass) result_.append(*pass);
    return pass.has_value();
  }

  bool in_one_pass(const Loops& loops, int64_t start) {
    return copy(data_at(start), data_at(start), loops, true);
  }

  // As many blocks as fit are permuted into the scratch, and copied back.
  bool through_scratch(const Loops& block, Loops repeats, int64_t start) {
    const int64_t elements = count(block) * count(repeats);
    if (elements <= scratch_) {
      const Port scratch = scratch_at(0, elements);
      Loops there = sorted(joined(block, repeats), &Dim::out), back = there;
      int64_t stride = scratch.element_scalars();
      for (size_t i = 0; i < there.size(); stride *= there[i++].length) there[i].out = back[i].in = {stride};
      return copy(data_at(start), scratch, there) && copy(scratch, data_at(start), back);
    }
    const Dim outer = repeats.back();
    const int64_t step = std::max<int64_t>(1, scratch_ / (elements / outer.length));
    repeats.pop_back();
    for (int64_t first = 0; first < outer.length; first += step) {
      const Dim part{std::min(step, outer.length - first), outer.in, outer.out};
      if (!through_scratch(block, part.length == 1 ? repeats : joined(repeats, {part}),
                           start + first * outer.in.offset))
        return false;
    }
    return true;
  }

  // Each exchange brings one loop to its place, by transposing it with those in its way.
  bool by_exchanges(Loops repeats, int64_t start) {
    // A loop that keeps its stride may be walked in either direction.
    for (Dim& loop : repeats) {
      if (loop.in.offset != loop.out.offset || loop.in.offset > 0) continue;
      start += loop.in.offset * (loop.length - 1);
      loop.in = loop.out = loop.in * -1;
    }
    const Loops block = take_permuted(
        repeats, [](const Dim& loop) { return loop.in.offset; },
        [](const Dim& loop) { return loop.out.offset; });
    Loops waiting = sorted(block, &Dim::in);
    int64_t unit = waiting[0].in.offset;
    for (const Dim& wanted : sorted(block, &Dim::out)) {
      const auto next =
          find_if(waiting, [&](const Dim& loop) { return loop.out.offset == wanted.out.offset; });
      const int64_t cols = count({waiting.begin(), next}), rows = wanted.length;
      const int64_t beyond = count({next + 1, waiting.end()}), pitch = unit * cols * rows;
      const Loops matrix{{cols, {unit}, {unit * rows}}, {rows, {unit * cols}, {unit}}};
      if (cols > 1 &&
          !permute(matrix, beyond > 1 ? joined(repeats, {{beyond, {pitch}, {pitch}}}) : repeats, start))
        return false;
      repeats.push_back({rows, {unit}, {unit}});
      unit *= rows;
      waiting.erase(next);
    }
    return true;
  }

  // A thin matrix has short runs in few bands, and none in a band for each column.
  bool by_moves(const Loops& matrix, int64_t start) {
    const int64_t rows = matrix[1].length, cols = matrix[0].length;
    const std::array ways{transposing_by_bands(rows, cols, scratch_),
                          transposing_by_bands(rows, cols, scratch_, std::min(rows, cols)),
                          transposing_by_strips(rows, cols, scratch_)};
    const Candidate before = std::exchange(result_, {});
    const double three_trips = 3 * pass_floor(*search_.traits, job_) * static_cast<double>(rows * cols) /
                               static_cast<double>(job_.batch());
    Candidates found;
    for (const Moves& moves : ways) {
      if (!found.empty() && found.front().cost <= three_trips) break;
      if (!moves.empty() && follow(moves, matrix[0].in.offset, start))
        found.emplace_back(result_).credit(&moves == &ways.back() ? "strips" : "bands");
      keep_cheapest(found, 1);
      result_ = {};
    }
    result_ = before;
    if (found.empty() && ways.back().empty()) {
      scratch_ *= 2;
      return permute(matrix, {}, start);
    }
    if (!found.empty()) result_.append(found.front());
    return !found.empty();
  }

  bool follow(const Moves& moves, int64_t unit, int64_t start) {
    for (const Move& move : moves) {
      const int64_t elements = product(move.lengths);
      const auto port = [&](const Box& box) {
        return box.in_scratch ? scratch_at(box.start, elements) : data_at(start + box.start * unit);
      };
      const Port from = port(move.from), to = port(move.to);
      Loops loops;
      for (size_t i = 0; i < move.lengths.size(); ++i) {
        loops.push_back({move.lengths[i],
                         {move.from.strides[i] * (move.from.in_scratch ? from.element_scalars() : unit)},
                         {move.to.strides[i] * (move.to.in_scratch ? to.element_scalars() : unit)}});
      }
      if (!copy(from, to, loops, move.exchanges)) return false;
    }
    return true;
  }

  const Job& job_;
  const Search& search_;
  int64_t scratch_;  // in elements
  Candidate result_;
};

}  // namespace

Candidates in_place(const Job& job, const Search& search) {
  if (!job.aliased) return {};
  Loops block, repeats;
  for (const Dim& loop : job.loops) (loop.in.offset != loop.out.offset ? block : repeats).push_back(loop);
  if (block.empty()) return {Candidate{}};
  Permuter permuter(job, search);
  if (!permuter.permute(block, repeats, 0)) return {};
  return {permuter.result()};
}

}  // namespace wavefft::solvers
