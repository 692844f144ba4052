// Chooses among routes, and into how many pieces to divide their reshapes.
#include <cmath>

#include "distributed/geometry/four_step.h"
#include "distributed/geometry/windows.h"
#include "distributed/planning/rank_program.h"

namespace wavefft::distributed {
namespace {

// What the reshapes may take of the promised work memory. The rest is for the local transforms.
constexpr double most_shares = promised_shares - 0.25;

// Dividing pays only if a piece is long beside a launch, and its messages beside their latency. After the
// fastest count come those that may need less memory: more pieces, or one, whose arrays are not all alive at
// once.
std::vector<int> piece_counts(const Distribution& distribution, const Route& route, int rank,
                              const std::function<double(double)>& largest) {
  constexpr double least_piece_bytes = 1 << 20, least_message_bytes = 64 << 10;
  int64_t most_bytes = 0;
  for (size_t phase = 1; phase < route.size(); ++phase) {
    const Transforms done = route[phase].before;
    most_bytes = std::max(
        most_bytes, product(distribution.extents_after(done)) * distribution.travelling_after(done).bytes());
  }
  const double bytes = static_cast<double>(most_bytes) / static_cast<double>(distribution.workers.size());
  if (bytes < 4 * least_piece_bytes) return {1, 8};
  size_t messages = 1;
  for (const std::vector<Piece>& phase : write_program(distribution, route, rank, 1, false).phases)
    messages = std::max(messages, phase[0].sends.size());
  const double most =
      bytes / std::max(least_piece_bytes, largest(static_cast<double>(messages)) * least_message_bytes);
  if (most >= 8) return {8, 16, 1};
  return most >= 4 ? std::vector{4, 8, 1} : std::vector{1, 8};
}

}  // namespace

RankProgram choose_program(const Distribution& distribution, int rank, int pieces, bool via_host,
                           const std::function<double(double)>& largest) {
  const auto share = static_cast<double>(std::max<int64_t>(1, distribution.share_bytes(rank)));
  RankProgram best;
  double least_shares = INFINITY;
  const auto finds_one = [&](const Distribution& kept) {
    for (RouteSearch search(kept); search.has_more();) {
      const std::optional<Route> route = search.next();
      if (!route) continue;
      for (const int count : pieces != 0 ? std::vector{pieces} : piece_counts(kept, *route, rank, largest)) {
        RankProgram program = write_program(kept, *route, rank, count, via_host);
        const double shares = largest(static_cast<double>(program.work_bytes()) / share);
        // A small saving is not worth a reshape, unless it keeps the promise.
        if (shares > std::max(most_shares, 0.8 * least_shares) &&
            (shares > promised_shares || least_shares <= promised_shares))
          continue;
        least_shares = shares;
        best = std::move(program);
        if (shares <= most_shares) return true;
      }
    }
    return false;
  };
  if (finds_one(with_kept_entries_only(distribution))) return best;
  if (const std::optional<Distribution> split = in_four_steps(distribution)) finds_one(*split);
  return best;
}

}  // namespace wavefft::distributed
