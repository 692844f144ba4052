#include "distributed/planning/route.h"

#include <cmath>
#include <map>

#include "distributed/geometry/grid.h"
#include "support/numbers.h"

namespace wavefft::distributed {
namespace {

// Two arrays of this many even shares still fit in the work memory.
constexpr double most_imbalance = 1.3;
// What a message's latency is worth, on a network of about 16 GB/s and 2 microseconds.
constexpr double message_bytes = 32 << 10;

Axes whole_axes(const Field& field, const Index& extents) {
  Axes whole = (1U << batch_dimension) - 1;
  for (const Brick& brick : field) {
    for (int d = 0; d < batch_dimension; ++d) {
      if (brick.box.extent(d) != extents[d]) whole &= ~(1U << d);
    }
  }
  return whole;
}

Grid nearest_grid(const Field& field) {
  Grid grid{};
  for (int d = 0; d < field_rank; ++d) grid[d] = static_cast<int64_t>(cuts(field, d).size());
  return grid;
}

// How many cells of `to` a cell of `from` meets.
double peers(const Grid& from, const Grid& to) {
  double count = 1;
  for (int d = 0; d < field_rank; ++d) {
    const bool nest = from[d] % to[d] == 0 || to[d] % from[d] == 0;
    count *= static_cast<double>(std::min(to[d], ceil_div(to[d], from[d]) + (nest ? 0 : 1)));
  }
  return count;
}

// Gives each worker a cell near what it held before, so that a reshape stays within rows of the grid.
Field deal_out(const Distribution& distribution, const Grid& grid, const Field& before) {
  const Grid earlier = nearest_grid(before);
  Order order = natural_order;
  std::stable_partition(order.begin(), order.end(), [&](int d) { return grid[d] == 1 || earlier[d] == 1; });
  std::map<Owner, const Box*> largest;
  for (const Brick& brick : before) {
    const Box*& box = largest[brick.owner];
    if (box == nullptr || box->volume() < brick.box.volume()) box = &brick.box;
  }
  std::vector<std::pair<Index, Owner>> workers;
  for (const Owner& owner : distribution.workers) {
    Index slowest_first{INT64_MAX};
    if (const auto held = largest.find(owner); held != largest.end()) {
      for (int i = 0; i < field_rank; ++i) slowest_first[i] = held->second->lower[order[field_rank - 1 - i]];
    }
    workers.emplace_back(slowest_first, owner);
  }
  std::sort(workers.begin(), workers.end());
  Field field;
  for (int64_t cell = 0; cell < product(grid); ++cell)
    field.push_back({cell_of(distribution.extents(false), grid, cell, order), workers[cell].second});
  return field;
}

class Search {
 public:
  explicit Search(const Distribution& distribution)
      : distribution_(distribution),
        extents_(distribution.extents(false)),
        even_cell_(static_cast<double>(product(extents_)) / static_cast<double>(distribution.workers.size())),
        whole_in_(whole_axes(distribution.in, distribution.extents(distribution.has_real_side(true)))),
        whole_out_(whole_axes(distribution.out, distribution.extents(distribution.has_real_side(false)))),
        out_grid_(nearest_grid(distribution.out)) {}

  std::optional<Route> best(int reshapes) {
    Axes all = 0;
    for (int d = 0; d < batch_dimension; ++d) all |= distribution_.lengths[d] > 1 ? 1U << d : 0;
    if (all == 0 || distribution_.is_real()) all |= 1;
    const Axes first = possible(whole_in_, all);
    extend({{0, {{nearest_grid(distribution_.in), first}}}}, all & ~first, reshapes - 1);
    if (!best_) return std::nullopt;
    Route route{{distribution_.in, first}};
    for (int phase = 1; phase < reshapes; ++phase) {
      const auto& [grid, axes] = best_->phases[phase];
      route.push_back({deal_out(distribution_, grid, route.back().bricks), axes});
    }
    route.push_back({distribution_.out, best_->phases.back().second});
    return route;
  }

 private:
  struct Path {
    double cost;  // in bytes
    std::vector<std::pair<Grid, Axes>> phases;
  };

  // The real axis comes first in a forward transform, and last in an inverse one.
  [[nodiscard]] Axes possible(Axes whole, Axes left) const {
    const Axes axes = whole & left;
    if (distribution_.kind == Kind::real_forward && has(left & ~axes, 0)) return 0;
    return distribution_.kind == Kind::real_inverse && axes != left ? axes & ~1U : axes;
  }

  [[nodiscard]] double exchange_cost(const Grid& from, const Grid& to) const {
    const double messages = std::max(peers(from, to), peers(to, from));
    int newly_cut = 0;
    for (int d = 0; d < field_rank; ++d) newly_cut += from[d] % to[d] != 0 ? 1 : 0;
    // A cut along several dimensions needs a pass that packs, and one along the fastest a transposing store.
    const double shares = 1 - 1 / messages + (newly_cut > 1 ? 0.1 : 0) + (to[0] > 1 ? 0.02 : 0);
    const double bytes = static_cast<double>(largest_cell(extents_, to)) * distribution_.element_bytes(false);
    return bytes * shares + messages * message_bytes;
  }

  [[nodiscard]] Path cheapest_to(const std::vector<Path>& paths, const Grid& grid, Axes axes) const {
    const auto cost = [&](const Path& path) {
      return path.cost + exchange_cost(path.phases.back().first, grid);
    };
    Path path = *std::min_element(paths.begin(), paths.end(),
                                  [&](const Path& a, const Path& b) { return cost(a) < cost(b); });
    path.cost = cost(path);
    path.phases.emplace_back(grid, axes);
    return path;
  }

  void extend(const std::vector<Path>& paths, Axes left, int phases) {
    if (phases == 0) {
      if (possible(whole_out_, left) != left) return;
      const Path path = cheapest_to(paths, out_grid_, left);
      if (!best_ || path.cost < best_->cost) best_ = path;
      return;
    }
    for (Axes axes = left; axes != 0; axes = (axes - 1) & left) {
      if (possible(axes, left) != axes) continue;
      std::vector<Path> longer;
      for (const Grid& grid : grids_that_keep(axes)) {
        // Running out of memory is worse than any traffic.
        const double imbalance = static_cast<double>(largest_cell(extents_, grid)) / even_cell_;
        longer.emplace_back(cheapest_to(paths, grid, axes)).cost +=
            imbalance > most_imbalance ? 1e13 * imbalance : 0;
      }
      extend(longer, left & ~axes, phases - 1);
    }
  }

  const std::vector<Grid>& grids_that_keep(Axes whole) {
    std::vector<Grid>& grids = grids_[whole];
    if (!grids.empty()) return grids;
    Axes split = 0;
    for (int d = 0; d < field_rank; ++d) split |= !has(whole, d) && extents_[d] > 1 ? 1U << d : 0;
    return grids = even_grids(extents_, split, static_cast<int64_t>(distribution_.workers.size()),
                              std::llround(most_imbalance * even_cell_));
  }

  const Distribution& distribution_;
  Index extents_;
  double even_cell_;
  Axes whole_in_, whole_out_;
  Grid out_grid_;
  std::map<Axes, std::vector<Grid>> grids_;
  std::optional<Path> best_;
};

}  // namespace

std::optional<Route> best_route(const Distribution& distribution, int reshapes) {
  return Search(distribution).best(reshapes);
}

std::vector<int64_t> cuts(const Field& field, int dimension) {
  std::vector<int64_t> starts;
  for (const Brick& brick : field) starts.push_back(brick.box.lower[dimension]);
  sort_unique(starts);
  return starts;
}

}  // namespace wavefft::distributed
