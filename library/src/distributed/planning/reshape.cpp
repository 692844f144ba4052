#include "distributed/planning/reshape.h"

namespace wavefft::distributed {
namespace {

Field with_extents(const Decomposition& phase, const Index& extents) {
  Field field = phase.bricks;
  for (Brick& brick : field) {
    for (int d = 0; d < field_rank; ++d) {
      if (has(phase.here.axes(), d)) brick.box.upper[d] = extents[d];
    }
  }
  return field;
}

// The dimensions along which `field` has a cut that `other` lacks.
Axes own_cuts(const Field& field, const Field& other) {
  Axes axes = 0;
  for (int d = 0; d < field_rank; ++d) {
    const std::vector<int64_t> mine = cuts(field, d), theirs = cuts(other, d);
    if (!std::includes(theirs.begin(), theirs.end(), mine.begin(), mine.end())) axes |= 1U << d;
  }
  return axes;
}

}  // namespace

Reshape::Reshape(const Distribution& distribution, const Route& route, size_t phase, int most_pieces)
    : axes(route[phase].here.axes()), form(distribution.travelling_after(route[phase + 1].before)) {
  const Index extents = distribution.extents_after(route[phase + 1].before);
  sources = with_extents(route[phase], extents);
  targets = with_extents(route[phase + 1], extents);
  const Axes by_sources = own_cuts(sources, targets), by_targets = own_cuts(targets, sources);

  // Along a dimension that the targets keep whole, each piece brings every target a like amount.
  int64_t best_score = 0;
  for (int d = 0; d < field_rank; ++d) {
    int64_t count = 1;
    for (const Brick& brick : sources) count = std::clamp<int64_t>(brick.box.extent(d), count, most_pieces);
    const int64_t score = count * (has(by_targets, d) ? 2 : 4) + (has(by_sources, d) ? 1 : 0);
    if (has(axes, d) || count == 1 || score < best_score) continue;
    best_score = score;
    pieces = static_cast<int>(count);
    piece_dimension = d;
  }

  const Axes slowest = axes != 0 ? by_targets : by_sources, slower = axes != 0 ? by_sources : by_targets;
  const auto key = [&](int d) { return std::pair{has(slowest, d), has(slower, d)}; };
  sort_by(order, key);
}

std::vector<Transfer> Reshape::transfers(const Owner& owner, bool leaving) const {
  const auto chosen = [&](const Field& field, bool only_here) {
    std::vector<size_t> indices;
    for (size_t i = 0; i < field.size(); ++i) {
      if (!only_here || field[i].owner == owner) indices.push_back(i);
    }
    return indices;
  };
  const std::vector<size_t> chosen_targets = chosen(targets, !leaving);
  std::vector<Transfer> found;
  for (const size_t source : chosen(sources, leaving)) {
    for (const size_t target : chosen_targets) {
      const Box box = overlap(sources[source].box, targets[target].box);
      if (box.volume() != 0) found.push_back({source, target, box});
    }
  }
  return found;
}

}  // namespace wavefft::distributed
