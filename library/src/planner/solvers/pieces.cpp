// Bounds the work buffer by doing a large batch a piece at a time.

#include <algorithm>
#include <future>
#include <utility>

#include "planner/numbers.h"
#include "planner/search.h"

namespace wavefft {

namespace {

// Appends copies of a piece's launches, moved along the job's last loop.
void repeat(Candidate& all, const Job& job, const Candidate& piece, int64_t first, int64_t end,
            int64_t step) {
  std::vector<std::shared_future<Launch>> launches;
  launches.reserve(piece.passes.size());
  for (const Pass& pass : piece.passes)
    launches.emplace_back(std::async(std::launch::deferred, &Pass::launch, pass));
  const Dim& loop = job.loops.back();
  const int64_t input_stride = job.reversed ? loop.out.offset : loop.in.offset;
  const int64_t output_stride = job.reversed ? loop.in.offset : loop.out.offset;
  for (int64_t start = first; start < end; start += step) {
    const auto shift = [=](const Binding& side) {
      return side.buffer == Buffer::work
                 ? 0
                 : start * (side.buffer == Buffer::input ? input_stride : output_stride);
    };
    for (size_t i = 0; i < launches.size(); ++i) {
      const auto moved = [shift, in_spectrum = start * loop.spectrum.offset,
                          original = launches[i]](const Job& /*job*/) {
        Launch launch = original.get();
        for (Stage& stage : launch.stages) {
          stage.arguments.in.offset += shift(stage.in);
          stage.arguments.out.offset += shift(stage.out);
          stage.spectrum_arguments.offset += in_spectrum;
        }
        return launch;
      };
      all.passes.push_back({piece.passes[i].job, moved});
    }
    all.cost += piece.cost;
  }
  all.work_end = std::max(all.work_end, piece.work_end);
  all.choices.insert(piece.choices.begin(), piece.choices.end());
  all.derivation += piece.derivation;
}

}  // namespace

Candidate in_pieces(const Job& job, const Search& search, Candidate whole, int64_t most_work_bytes) {
  const int64_t work_bytes = whole.work_end * job.value_bytes() / 2;
  if (work_bytes <= most_work_bytes || job.loops.empty()) return whole;

  const int64_t length = job.loops.back().length;
  const auto pieces_within = [&](int64_t bytes) {
    return ceil_div(length, std::max<int64_t>(1, bytes / ceil_div(work_bytes, length)));
  };
  // Only the outer bound is worth more launches than this.
  constexpr int64_t many_pieces = 1024;
  const int64_t outer_bound = search.traits.most_work_bytes;
  const int64_t step = ceil_div(
      length, std::min(pieces_within(most_work_bytes), std::max(many_pieces, pieces_within(outer_bound))));
  const int64_t regular = length / step * step;
  Candidate all;
  all.choices = whole.choices;  // which decided the size of a piece
  for (const auto& [first, end] : {std::pair<int64_t, int64_t>{0, regular}, {regular, length}}) {
    if (first == end) continue;
    Job part = job;
    part.loops.back().length = std::min(step, end - first);
    if (part.loops.back().length == 1) part.loops.pop_back();
    const auto piece = search.solve(part);
    if (!piece) return whole;
    // One entry of this loop may still be too much, and then the next loop is divided too.
    repeat(all, job, in_pieces(part, search, *piece, outer_bound), first, end, step);
  }
  all.credit("pieces");
  return all;
}

}  // namespace wavefft
