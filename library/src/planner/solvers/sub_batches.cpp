// Does a large batch as several sub-batches, which bounds the work buffer, or keeps the data in a cache
// from one pass to the next. Entries that are accumulated onto each other are done in turns, likewise.

#include <algorithm>
#include <utility>

#include "planner/solvers/solvers.h"
#include "support/numbers.h"

namespace wavefft::solvers {

namespace {

// The launch of a sub-batch that starts so many entries along a loop.
Launch moved(Launch launch, const Dim& loop, bool reversed, int64_t start) {
  const Place &input = reversed ? loop.out : loop.in, &output = reversed ? loop.in : loop.out;
  // In the order of Buffer. The weights follow the spectrum.
  const std::array<int64_t, 8> strides{input.offset, output.offset, 0, loop.spectrum.offset,
                                       input.second, output.second, 0, loop.spectrum.second};
  const auto shift = [&](Buffer buffer) { return start * strides.at(static_cast<size_t>(buffer)); };
  for (PassSetup& setup : launch.passes) {
    setup.arguments.in.offset += shift(setup.in.buffer);
    setup.arguments.out.offset += shift(setup.out.buffer);
    setup.spectrum_arguments.offset += shift(Buffer::spectrum);
    for (Binding* side : {&setup.in, &setup.out})
      side->factor_start += side->factor ? shift(*side->factor) : 0;
  }
  return launch;
}

// A pass whose launches are written out once, when they are first needed.
struct Repeated {
  Pass pass;
  std::optional<Launch> launch = std::nullopt;
  std::vector<Launch> general = {};
};

// Appends copies of a sub-batch's passes, moved along one of the job's loops.
void repeat(Candidate& all, const Job& job, const Dim& loop, const Candidate& sub_batch, int64_t first,
            int64_t end, int64_t step) {
  const auto originals =
      mapped(sub_batch.passes, [](const Pass& pass) { return std::make_shared<Repeated>(Repeated{pass}); });
  for (int64_t start = first; start < end; start += step) {
    const auto move = [loop, reversed = job.reversed, start](const Launch& launch) {
      return moved(launch, loop, reversed, start);
    };
    for (const std::shared_ptr<Repeated>& original : originals) {
      const auto write = [=](const Job& /*job*/, const Traits& traits) {
        if (!original->launch) original->launch = original->pass.launch(traits);
        return move(*original->launch);
      };
      const auto write_general = [=](const Job& /*job*/, const Traits& traits) {
        if (original->general.empty()) original->general = original->pass.general_launches(traits);
        return mapped(original->general, move);
      };
      all.passes.push_back({original->pass.job, write, write_general, original->pass.estimate});
    }
    all.cost += sub_batch.cost;
  }
  all.work_end = std::max(all.work_end, sub_batch.work_end);
  all.choices.insert(sub_batch.choices.begin(), sub_batch.choices.end());
  all.derivation += sub_batch.derivation;
}

}  // namespace

Candidates in_turns(const Job& job, const Search& search) {
  const auto loop = find_if(job.loops, [](const Dim& one) { return one.turns > 1; });
  const int64_t turns = loop->turns, longer = loop->length % turns;
  Candidate all;
  for (const auto& [first, end] : {std::pair<int64_t, int64_t>{0, longer}, {longer, turns}}) {
    if (first == end) continue;
    Job turn = job;
    turn.loops[loop - job.loops.begin()] = {ceil_div(loop->length - first, turns), loop->in * turns,
                                            loop->out * turns, 0, loop->spectrum * turns};
    const auto solved = search.solve(turn);
    if (!solved) return {};
    repeat(all, job, *loop, *solved, first, end, 1);
  }
  return {all};
}

Candidate in_sub_batches(const Job& job, const Search& search, Candidate whole, int64_t most_work_bytes,
                         int64_t most_data_bytes) {
  const int64_t work_bytes = whole.work_end * job.value_bytes() / 2;
  const int64_t data_bytes = job.bytes_moved() / 2;
  if ((work_bytes <= most_work_bytes && data_bytes <= most_data_bytes) || job.loops.empty() ||
      job.loops.back().fans_out)
    return whole;

  const int64_t length = job.loops.back().length;
  const auto count_within = [&](int64_t bytes, int64_t all) {
    return all <= bytes ? 1 : ceil_div(length, std::max<int64_t>(1, bytes / ceil_div(all, length)));
  };
  // Only the large bound on work memory is worth more launches than this.
  constexpr int64_t many = 1024;
  const int64_t outer_bound = search.options.most_work_bytes;
  const int64_t wanted =
      std::max(count_within(most_work_bytes, work_bytes), count_within(most_data_bytes, data_bytes));
  const int64_t step =
      ceil_div(length, std::min(wanted, std::max(many, count_within(outer_bound, work_bytes))));
  const int64_t regular = length / step * step;
  Candidate all;
  all.choices = whole.choices;  // which decided the size of a sub-batch
  for (const auto& [first, end] : {std::pair<int64_t, int64_t>{0, regular}, {regular, length}}) {
    if (first == end) continue;
    Job sub_job = job;
    sub_job.loops.back().length = std::min(step, end - first);
    sub_job.loops.back().turns = std::min(job.loops.back().turns, sub_job.loops.back().length);
    if (sub_job.loops.back().length == 1) sub_job.loops.pop_back();
    const auto sub_batch = search.solve(sub_job);
    if (!sub_batch) return whole;
    // One entry of this loop may still be too much, and then the next loop is divided too.
    repeat(all, job, job.loops.back(), in_sub_batches(sub_job, search, *sub_batch, outer_bound), first, end,
           step);
  }
  all.credit("sub_batches");
  return all;
}

}  // namespace wavefft::solvers
