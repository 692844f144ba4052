// The ways in which the data is divided on its way from the input to the output. Every rank finds the same.
#pragma once

#include <map>
#include <optional>
#include <vector>

#include "distributed/geometry/distribution.h"
#include "distributed/geometry/grid.h"

namespace wavefft::distributed {

struct Decomposition {
  Field bricks;
  Transforms before, here;  // the dimensions of `here` are whole in every brick
};

// The first is the input and the last the output, with a reshape between each two.
using Route = std::vector<Decomposition>;

class RouteSearch {
 public:
  // The distribution has only its kept entries, and outlives the search.
  explicit RouteSearch(const Distribution& distribution);

  [[nodiscard]] bool has_more() const;
  // The cheapest route, if there is one, with one reshape more than at the last call.
  std::optional<Route> next();

 private:
  struct Path {
    double cost;  // in bytes
    std::vector<std::pair<Grid, Transforms>> phases;
  };
  using Paths = std::vector<Path>;

  // What one decomposition may do, if those dimensions are whole in it.
  [[nodiscard]] std::vector<Transforms> choices(Transforms done, Axes whole) const;
  [[nodiscard]] std::vector<Transforms> first_choices() const;
  [[nodiscard]] Path cheapest_to(const Paths& paths, Transforms done, const Grid& grid,
                                 Transforms here) const;
  const std::vector<Grid>& grids_that_keep(const Index& extents, Axes whole);
  void lengthen();
  [[nodiscard]] Route route_along(const Path& path) const;

  const Distribution& distribution_;
  Transforms all_;
  int reshapes_ = 0;
  std::map<Transforms, Paths> paths_;  // that lack only the last reshape, by what they have done
  std::map<std::pair<Index, Axes>, std::vector<Grid>> grids_;
};

}  // namespace wavefft::distributed
