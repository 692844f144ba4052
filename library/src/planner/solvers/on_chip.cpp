// One pass: every axis of the job fits in a tile. The search is over the tile's shape.

#include <algorithm>
#include <cstdlib>
#include <memory>

#include "planner/launch.h"
#include "planner/numbers.h"
#include "planner/search.h"
#include "planner/tile/estimate.h"
#include "planner/tile/fft_launch.h"
#include "planner/tile/recipes.h"

namespace wavefft::solvers {

namespace {

using Lanes = std::vector<Lane>;

struct Trial {
  TileShape shape;
  double cost = 0;
  double handicap = 1;  // for being like a better one, so that what gets timed is varied
};

int64_t points_of(const std::vector<Recipe>& recipes) {
  int64_t points = 1;
  for (const Recipe& recipe : recipes)
    points *= int64_t{product(recipe.radices)} * product(recipe.convolution_radices);
  return points;
}

std::string derivation_of(const TileShape& shape) {
  std::string text;
  for (const Recipe& recipe : shape.axes) {
    if (recipe.convolution == Convolution::rader) text += "rader()";
    if (recipe.convolution == Convolution::bluestein) text += "chirp()";
  }
  return text;
}

class ShapeSearch {
 public:
  ShapeSearch(const Job& job, const Search& search)
      : job_(job),
        traits_(search.traits),
        exhaustive_(search.exhaustive),
        threads_(search.threads),
        quick_(traits_.vendor == Vendor::host || traits_.instant),
        digest_(search.digest_of(job)),
        free_loops_(job.loops.size() - (job.is_fused() ? 1 : 0)),
        most_points_(traits_.group_shared_bytes / job.value_bytes()) {}

  // The best shapes by an estimate that expects no bank conflicts, since laying a tile out is slow.
  std::vector<Trial> shortlist() {
    std::vector<Trial> best;
    for (const std::vector<Recipe>& recipes : recipe_sets()) {
      trials_.clear();
      for (const Lanes& lanes : lane_sets(recipes)) try_staging({recipes, lanes});
      keep_cheapest(trials_, exhaustive_ ? 8 : 1);
      for (size_t i = 0; i < trials_.size(); ++i) {
        trials_[i].handicap += 0.025 * static_cast<double>(i);
        best.push_back(trials_[i]);
      }
    }
    keep_cheapest(best, exhaustive_ ? 200 : quick_ ? 1 : 3);
    return best;
  }

  [[nodiscard]] std::optional<Candidate> candidate(const TileShape& shape) const {
    if (!fits(shape)) return std::nullopt;
    const Tile tile(job_, shape);
    if (!tile.fits_program()) return std::nullopt;
    const int most_bytes = traits_.group_shared_bytes;
    const SharedLayout layout =
        quick_ ? unpadded_layout(tile) : best_layout(tile, job_.value_bytes(), most_bytes);
    const auto demand = TileEstimate(job_, tile, layout, traits_).demand(shape.threads);
    if (!demand) return std::nullopt;
    const int resident = resident_groups(traits_, *demand);
    const int64_t groups = count_groups(tile.grid());
    const auto write = [=, instant = traits_.instant](const Job& job) {
      return instant ? general_launch(job, shape, most_bytes) : fft_launch(job, shape, layout, resident);
    };
    return Candidate{launch_cost(traits_, *demand, groups),
                     0,
                     {{std::make_shared<Job>(job_), write, *demand, groups}},
                     {{digest_, shape_text(shape)}},
                     derivation_of(shape)};
  }

  // The pass that a script has for the job, if it has one.
  [[nodiscard]] Candidates scripted(const Choices& script) const {
    const auto choice = script.find(digest_);
    const auto shape = choice == script.end() ? std::nullopt : parse_shape(choice->second, job_);
    const auto found =
        shape && (threads_ == 0 || shape->threads == threads_) ? candidate(*shape) : std::nullopt;
    return found ? Candidates{*found} : Candidates{};
  }

 private:
  [[nodiscard]] bool fits(const TileShape& shape) const {
    int64_t points = points_of(shape.axes);
    for (const Lane& lane : shape.lanes) points *= lane.extent;
    // An odd real axis keeps little more than half of its points.
    return points <= int64_t{most_points_} * (job_.real ? 2 : 1);
  }

  [[nodiscard]] std::vector<std::vector<Recipe>> recipe_sets() const {
    const size_t rank = job_.axes.size();
    const size_t each = (quick_ ? 1 : rank == 1 ? 8 : rank == 2 ? 4 : 3) * (exhaustive_ && rank < 3 ? 2 : 1);
    std::vector<std::vector<Recipe>> sets{{}};
    for (size_t axis = 0; axis < rank; ++axis) {
      std::vector<std::vector<Recipe>> longer;
      for (const Recipe& recipe : recipes_for(job_, axis, traits_, most_points_, each)) {
        for (const std::vector<Recipe>& set : sets) longer.emplace_back(set).push_back(recipe);
      }
      sets = std::move(longer);
    }
    return sets;
  }

  // The loop that is faster than every axis on one side, if there is one.
  [[nodiscard]] std::optional<size_t> leading_loop(Place Dim::*side) const {
    const auto stride = [&](const Dim& dim) {
      return dim.length == 1 || (dim.*side).offset == 0 ? INT64_MAX : std::llabs((dim.*side).offset);
    };
    const auto faster = [&](const Dim& a, const Dim& b) { return stride(a) < stride(b); };
    const auto loop =
        std::min_element(job_.loops.begin(), job_.loops.begin() + static_cast<int>(free_loops_), faster);
    if (!faster(*loop, *std::min_element(job_.axes.begin(), job_.axes.end(), faster))) return std::nullopt;
    return loop - job_.loops.begin();
  }

  // About `wanted` entries of a loop, but no more than makes its tiles equal.
  [[nodiscard]] Lane lane(size_t loop, int64_t wanted) const {
    const int64_t length = job_.loops[loop].length;
    const int64_t tiles = ceil_div(length, std::max<int64_t>(1, wanted));
    return {loop, static_cast<int>(tiles <= 8 ? ceil_div(length, tiles) : std::max<int64_t>(1, wanted))};
  }

  // Lanes serve two ends: to make the accesses of a strided axis contiguous, and to give every thread a line.
  [[nodiscard]] std::vector<Lanes> lane_sets(const std::vector<Recipe>& recipes) const {
    if (free_loops_ == 0) return {{}};
    int radix = 1;
    for (const Recipe& recipe : recipes) {
      for (const int r : recipe.radices) radix = std::max(radix, r);
      for (const int r : recipe.convolution_radices) radix = std::max(radix, r);
    }
    const int64_t lines = points_of(recipes) / radix;
    std::vector<int64_t> wanted{1};
    for (const int64_t threads : {32, 64, 96, 128, 160, 192, 256, 512}) {
      if (traits_.instant && threads != 128) continue;
      wanted.push_back(threads * std::max(1, 8 / radix) / lines);
    }
    const auto in = leading_loop(&Dim::in);
    auto out = leading_loop(&Dim::out);
    if (!in && !out && job_.spectrum) out = leading_loop(&Dim::spectrum);
    const size_t first = in.value_or(out.value_or(0));
    if (in || out) {
      for (int64_t& extent : wanted) extent = int64_t{1} << ceil_log2(extent);
      wanted.insert(wanted.end(), {4, 8, 16});
      if (!traits_.instant) wanted.insert(wanted.end(), {2, 32, 64});
    }
    sort_unique(wanted);

    std::vector<Lanes> sets;
    const auto add = [&](Lanes lanes) {
      lanes.erase(std::remove_if(lanes.begin(), lanes.end(), [](Lane l) { return l.extent == 1; }),
                  lanes.end());
      const auto same = [](Lane a, Lane b) { return a.loop == b.loop && a.extent == b.extent; };
      const auto known = [&](const Lanes& set) {
        return std::equal(set.begin(), set.end(), lanes.begin(), lanes.end(), same);
      };
      if (std::none_of(sets.begin(), sets.end(), known)) sets.push_back(lanes);
    };
    for (const int64_t extent : wanted) {
      const Lane inner = lane(first, extent);
      if (in && out && *in != *out) {
        add({inner, lane(*out, extent)});
      } else if (extent > job_.loops[first].length && free_loops_ > 1) {
        add({inner, lane(first == 0 ? 1 : 0, extent / inner.extent)});
      } else {
        add({inner});
      }
    }
    return sets;
  }

  void try_staging(TileShape shape) {
    if (!fits(shape)) return;
    if (traits_.instant) return try_general_staging(shape);
    const auto [in, out] = try_threads(shape);
    for (int staging = 1; staging < 4 && traits_.vendor != Vendor::host; ++staging) {
      shape.staged_in = (staging & 1) != 0;
      shape.staged_out = (staging & 2) != 0;
      if ((in || !shape.staged_in) && (out || !shape.staged_out)) try_threads(shape);
    }
  }

  // The general kernel's butterflies take only plain ports; see kernels/general.h.
  void try_general_staging(TileShape shape) {
    const Tile tile(job_, shape);
    const auto is_plain = [&](const Port& port) { return wavefft::is_plain(port, packs_pairs(job_)); };
    const auto pivot = std::find_if(tile.steps().begin(), tile.steps().end(),
                                    [](const TileStep& step) { return step.pivots; });
    const bool plain_out = !job_.spectrum && is_plain(job_.out) && tile.fold_period() == 0 &&
                           (job_.out.storage != Storage::real);
    shape.staged_in = tile.steps().front().line.extent > 2 &&
                      (!is_plain(job_.in) || (job_.spectrum && !is_plain(job_.out)));
    shape.staged_out = (job_.spectrum ? *pivot : tile.steps().back()).line.extent > 2 && !plain_out;
    const auto [in, out] = try_threads(shape);
    if ((!in || shape.staged_in) && (!out || shape.staged_out)) return;
    shape.staged_in |= in;
    shape.staged_out |= out;
    try_threads(shape);
  }

  // Returns whether the shape's loads, and its stores, are scattered.
  std::pair<bool, bool> try_threads(const TileShape& shape) {
    const Tile tile(job_, shape);
    if (!tile.fits_program()) return {false, false};
    const TileEstimate estimate(job_, tile, unpadded_layout(tile), traits_);
    const int64_t groups = count_groups(tile.grid());
    struct Size {
      int threads;
      double cost;
    };
    std::vector<Size> sizes;
    for (const int threads : threads_ != 0 ? std::vector<int>{threads_} : estimate.thread_counts()) {
      if (const auto demand = estimate.demand(threads))
        sizes.push_back({threads, launch_cost(traits_, *demand, groups)});
    }
    keep_cheapest(sizes, exhaustive_ ? 2 : 1);
    for (const Size& size : sizes) trials_.emplace_back(Trial{shape, size.cost}).shape.threads = size.threads;
    const std::vector<TileStep>& steps = tile.steps();
    // A convolution's last steps mirror its first.
    if (job_.spectrum) {
      return {(estimate.scattered_in() || estimate.scattered_out()) && !job_.in.paired &&
                  steps.front().line.extent > 1,
              false};
    }
    return {estimate.scattered_in() && !job_.in.paired && steps.front().line.extent > 1,
            estimate.scattered_out() && steps.back().line.extent > 1};
  }

  const Job& job_;
  const Traits& traits_;
  bool exhaustive_;
  int threads_;
  bool quick_;  // the time that planning takes matters more than the best shape
  std::string digest_;
  size_t free_loops_;  // those that may be lanes
  int most_points_;
  std::vector<Trial> trials_;
};

std::optional<TileShape> tuned_shape(const Job& job, const Search& search) {
  const std::string* text = search.tuned_shape(job, task_text(job));
  if (text == nullptr) return std::nullopt;
  auto shape = parse_shape(*text, job);
  const auto too_short = [&](Lane lane) { return job.loops[lane.loop].length < int64_t{8} * lane.extent; };
  if (shape && std::any_of(shape->lanes.begin(), shape->lanes.end(), too_short)) return std::nullopt;
  return shape;
}

}  // namespace

Candidates on_chip(const Job& job, const Search& search) {
  if (job.copy || job.is_chain() || job.axes.size() > kernels::max_transformed_axes) return {};
  int64_t points = 1;
  for (const Dim& axis : job.axes) points *= axis.length;
  if (points * job.value_bytes() / (job.real ? 2 : 1) > search.traits.group_shared_bytes) return {};

  ShapeSearch shapes(job, search);
  if (search.script != nullptr) return shapes.scripted(*search.script);
  Candidates found;
  for (const Trial& trial : shapes.shortlist()) {
    if (auto candidate = shapes.candidate(trial.shape)) {
      found.emplace_back(std::move(*candidate)).cost *= trial.handicap;
    }
  }
  const auto shape = tuned_shape(job, search);
  if (auto tuned = shape ? shapes.candidate(*shape) : std::nullopt) {
    // It was measured to beat the others, whatever the model says.
    for (const Candidate& other : found) tuned->cost = std::min(tuned->cost, other.cost);
    return {std::move(*tuned)};
  }
  return found;
}

}  // namespace wavefft::solvers
