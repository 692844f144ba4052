#include "distributed/planning/route.h"

#include <cmath>
#include <utility>

#include "distributed/geometry/windows.h"
#include "support/numbers.h"

namespace wavefft::distributed {
namespace {

// Two arrays of this many even shares still fit in the work memory.
constexpr double most_imbalance = 1.3;
// What a message's latency is worth, on a network of about 16 GB/s and 2 microseconds.
constexpr double message_bytes = 32 << 10;
// More would only lengthen the search, and only in over three dimensions.
constexpr int most_split = 3;

Axes whole_axes(const Field& field, const Index& extents) {
  Axes whole = (1U << field_rank) - 1;
  for (const Brick& brick : field) {
    for (int d = 0; d < field_rank; ++d) {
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
Field deal_out(const Distribution& distribution, const Index& extents, const Grid& grid,
               const Field& before) {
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
    field.push_back({cell_of(extents, grid, cell, order), workers[cell].second});
  return field;
}

double exchange_cost(const Index& extents, int element_bytes, const Grid& from, const Grid& to) {
  const double messages = std::max(peers(from, to), peers(to, from));
  int newly_cut = 0;
  for (int d = 0; d < field_rank; ++d) newly_cut += from[d] % to[d] != 0 ? 1 : 0;
  // A cut along several dimensions needs a pass that packs, and one along the fastest a transposing store.
  const double shares = 1 - 1 / messages + (newly_cut > 1 ? 0.1 : 0) + (to[0] > 1 ? 0.02 : 0);
  return static_cast<double>(largest_cell(extents, to)) * element_bytes * shares + messages * message_bytes;
}

double even_cell(const Distribution& distribution, const Index& extents) {
  return static_cast<double>(product(extents)) / static_cast<double>(distribution.workers.size());
}

// The dimensions along which a transform may leave more data than it finds.
Axes growing(const Distribution& distribution) {
  Axes found = 0;
  for (int d = 0; d < distribution.dimensions(); ++d) {
    const Axis& axis = distribution.dimension(d);
    if (axis.in_window.drops_some() || axis.channels == Channels::outputs) found |= 1U << d;
  }
  return found;
}

}  // namespace

RouteSearch::RouteSearch(const Distribution& distribution)
    : distribution_(distribution), all_(distribution.all_transforms()) {
  const Grid grid = nearest_grid(distribution.in);
  for (const Transforms first : first_choices()) paths_[first] = {{0, {{grid, first}}}};
}

// Pencils between blocks take four reshapes, and six for a convolution.
bool RouteSearch::has_more() const { return !paths_.empty() && reshapes_ < (all_.back != 0 ? 6 : 4); }

std::optional<Route> RouteSearch::next() {
  if (reshapes_++ != 0) lengthen();
  const Axes whole =
      distribution_.is_four_step ? 0 : whole_axes(distribution_.out, distribution_.extents_after(all_));
  const Grid grid = nearest_grid(distribution_.out);
  std::optional<Path> best;
  for (const auto& [done, paths] : paths_) {
    const auto finishes = [&, left = all_ - done](Transforms choice) { return choice == left; };
    if (!(done == all_) && !any_of(choices(done, whole), finishes)) continue;
    Path path = cheapest_to(paths, done, grid, all_ - done);
    if (!best || path.cost < best->cost) best = std::move(path);
  }
  return best ? std::optional(route_along(*best)) : std::nullopt;
}

std::vector<Transforms> RouteSearch::choices(Transforms done, Axes whole) const {
  const Transforms left = all_ - done;
  const bool goes_back = left.there == 0, convolves = all_.back != 0;
  const Axes wanted = goes_back ? left.back : left.there & ~distribution_.channels();
  // The real axis, or the first of a four-step's, goes first on the way to the frequencies and last from
  // them.
  const bool is_ordered = has(wanted, 0) && (distribution_.halves() || distribution_.is_four_step);
  const bool goes_first = !goes_back && (convolves || is_forward(distribution_.problem.kind));
  std::vector<Transforms> found;
  for (Axes axes = wanted & whole; axes != 0; axes = (axes - 1) & wanted & whole) {
    if (is_ordered && (goes_first ? !has(axes, 0) : has(axes, 0) && axes != wanted)) continue;
    if (distribution_.is_four_step && count_of(axes) > 1) continue;
    if (goes_back) {
      found.push_back({0, axes});
    } else if (!convolves || axes != wanted) {
      found.push_back({axes, 0});
    } else if ((left.there & ~whole) == 0) {
      found.push_back({left.there, left.there});
    }
  }
  return found;
}

// Only padding is worth putting off.
std::vector<Transforms> RouteSearch::first_choices() const {
  if (distribution_.is_four_step) return {{}};
  std::vector<Transforms> found = choices({}, whole_axes(distribution_.in, distribution_.extents_after({})));
  found.emplace_back();
  const Axes padded = growing(distribution_);
  erase_if(found, [&, all = found](Transforms choice) {
    return any_of(all, [&](Transforms more) {
      return more.there != choice.there && (choice.there & ~more.there) == 0 &&
             (more.there & ~choice.there & padded) == 0;
    });
  });
  return found;
}

RouteSearch::Path RouteSearch::cheapest_to(const Paths& paths, Transforms done, const Grid& grid,
                                           Transforms here) const {
  const Index extents = distribution_.extents_after(done);
  const int element_bytes = distribution_.travelling_after(done).bytes();
  const std::vector<double> costs = mapped(paths, [&](const Path& path) {
    return path.cost + exchange_cost(extents, element_bytes, path.phases.back().first, grid);
  });
  const auto least = std::min_element(costs.begin(), costs.end());
  Path path = paths[least - costs.begin()];
  path.cost = *least + count_of(here.axes()) * reshapes_;  // of equal routes, the one that transforms earlier
  path.phases.emplace_back(grid, here);
  return path;
}

const std::vector<Grid>& RouteSearch::grids_that_keep(const Index& extents, Axes whole) {
  std::vector<Grid>& grids = grids_[{extents, whole}];
  if (!grids.empty()) return grids;
  Order longest_first = natural_order;
  sort_by(longest_first, [&](int d) { return -extents[d]; });
  Axes split = 0;
  for (const int d : longest_first)
    split |= !has(whole, d) && extents[d] > 1 && count_of(split) < most_split ? 1U << d : 0;
  return grids = even_grids(extents, split, static_cast<int64_t>(distribution_.workers.size()),
                            std::llround(most_imbalance * even_cell(distribution_, extents)));
}

void RouteSearch::lengthen() {
  for (const auto& [done, paths] : std::exchange(paths_, {})) {
    const Index extents = distribution_.extents_after(done);
    const Transforms left = all_ - done;
    for (const Transforms here : choices(done, ~0U)) {
      const Axes put_off =
          (left.there != 0 ? left.there : left.back) & ~here.axes() & ~distribution_.channels();
      if (count_of(put_off) > most_split) continue;
      for (const Grid& grid : grids_that_keep(extents, here.axes())) {
        // Running out of memory is worse than any traffic.
        const double imbalance =
            static_cast<double>(largest_cell(extents, grid)) / even_cell(distribution_, extents);
        paths_[done | here].emplace_back(cheapest_to(paths, done, grid, here)).cost +=
            imbalance > most_imbalance ? 1e13 * imbalance : 0;
      }
    }
  }
}

Route RouteSearch::route_along(const Path& path) const {
  Route route;
  Transforms done;
  for (const auto& [grid, here] : path.phases) {
    const bool is_end = route.empty() || route.size() + 1 == path.phases.size();
    route.push_back(
        {is_end ? cut_at_gaps(distribution_, route.empty(), here.axes())
                : deal_out(distribution_, distribution_.extents_after(done), grid, route.back().bricks),
         done, here});
    done = done | here;
  }
  return route;
}

}  // namespace wavefft::distributed
