// One pass, for a job whose axes all fit in a tile. The search is over the tile's shape: each axis's
// factorisation, the batch tiles, whether to stage, whether to hold the tile in registers, and the number of
// threads.

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <memory>

#include "kernels/general/program.h"
#include "planner/cost/estimate.h"
#include "planner/solvers/solvers.h"
#include "planner/tile/factorisations.h"
#include "planner/tile/fft_launch.h"
#include "planner/tile/general_launch.h"
#include "planner/tile/halo.h"
#include "planner/tile/launch.h"
#include "support/error.h"
#include "support/numbers.h"
#include "support/thread_pool.h"

namespace wavefft::solvers {

namespace {

using BatchTiles = std::vector<BatchTile>;

struct Trial {
  TileShape shape;
  double cost = 0;
  double handicap = 1;
};

int64_t points_of(const std::vector<Factorisation>& factorisations) {
  int64_t points = 1;
  for (const Factorisation& factorisation : factorisations)
    points *= int64_t{product(factorisation.radices)} * product(factorisation.convolution_radices);
  return points;
}

int64_t points_in(const TileShape& shape) {
  int64_t points = points_of(shape.axes);
  for (const BatchTile& batch_tile : shape.batch_tiles) points *= batch_tile.extent;
  return points;
}

// For Schedule::derivation, by which the tests see that each algorithm has met each feature.
std::string derivation_of(const Job& job, const TileShape& shape) {
  std::string text =
      concat(shape.fragments > 1 ? "held()" : "", job.swaps_digits() ? "rendezvous()" : "",
             job.in.has<parts::Unpaired>() ? "unpaired()" : "", shape.halo != 0 ? "halo()" : "");
  for (const Factorisation& factorisation : shape.axes) {
    if (factorisation.convolution == Convolution::rader) text += "rader()";
    if (factorisation.convolution == Convolution::bluestein) text += "chirp()";
  }
  return text;
}

// The loop that is faster than every axis on one side, if there is one.
std::optional<size_t> leading_loop(const Job& job, Place Dim::*side) {
  const auto stride = [&](const Dim& dim) {
    return dim.length == 1 || (dim.*side).offset == 0 ? INT64_MAX : std::llabs((dim.*side).offset);
  };
  const auto faster = [&](const Dim& a, const Dim& b) { return stride(a) < stride(b); };
  const auto loop =
      std::min_element(job.loops.begin(), job.loops.begin() + static_cast<int>(job.tileable_loops()), faster);
  if (!faster(*loop, *std::min_element(job.axes.begin(), job.axes.end(), faster))) return std::nullopt;
  return loop - job.loops.begin();
}

class ShapeSearch {
 public:
  ShapeSearch(const Job& job, const Search& search)
      : job_(job),
        search_(search),
        traits_(*search.traits),
        at_full_speed_(traits_),
        family_(*search.family),
        digest_(search.digest_of(job)),
        most_points_(KernelFamily::capacity(job, traits_)) {
    at_full_speed_.memory_share = 1;
  }

  // The best shapes by an estimate that expects no bank conflicts, since laying a tile out is slow.
  std::vector<Findings::Shortlisted>& shortlist() {
    const auto [known, is_new] =
        search_.findings->best_shapes.try_emplace(concat(digest_, task_text(job_), search_.exhaustive));
    if (!is_new) return known->second;
    const std::vector<std::vector<Factorisation>> sets = factorisation_sets();
    std::vector<std::vector<Trial>> of_sets(sets.size());
    for_each_on_threads(sets.size(), [&](size_t set) {
      std::vector<Trial>& trials = of_sets[set];
      for (const BatchTiles& batch_tiles : batch_tile_sets(sets[set])) {
        TileShape shape{sets[set], batch_tiles};
        try_staging(shape, trials);
        shape.halo = halo_for(job_, shape, traits_);
        if (shape.halo != 0) try_staging(shape, trials);
      }
      for (size_t i = 0; i < trials.size(); ++i) trials[i].handicap += 0.025 * static_cast<double>(i);
    });
    std::vector<Trial> best;
    for (const std::vector<Trial>& trials : of_sets) append(best, trials);
    keep_cheapest(best, search_.exhaustive ? 200 : family_.plans_quickly ? 1 : 3);
    for (const Trial& trial : best) known->second.push_back({trial.shape, trial.cost, trial.handicap});
    return known->second;
  }

  [[nodiscard]] std::optional<Candidate> candidate(Findings::Shortlisted& listed) const {
    if (!listed.layout) listed.layout = layout_of(Tile(job_, listed.shape));
    return candidate(listed.shape, &*listed.layout);
  }

  [[nodiscard]] std::optional<Candidate> candidate(const TileShape& shape,
                                                   const SharedLayout* known = nullptr) const {
    if (!fits(shape)) return std::nullopt;
    const Tile tile(job_, shape);
    if (!tile.fits_program()) return std::nullopt;
    const SharedLayout layout = known != nullptr ? *known : layout_of(tile);
    const auto demand = TileEstimate(job_, tile, layout, traits_, family_).demand(shape.threads);
    if (!demand) return std::nullopt;
    const int resident = resident_groups(traits_, *demand);
    const int64_t groups = count_groups(tile.grid());
    // Writing a launch out is slow, so it waits until the pass is chosen. These are given the pass's own job.
    const auto write = [=, &family = family_](const Job& job, const Traits& traits) {
      return family.launch(job, shape, layout, resident, traits);
    };
    const auto write_general = [=](const Job& job, const Traits& traits) {
      return std::vector{general_fft_launch(job, shape, layout, traits)};
    };
    const auto demand_on = [=, &family = family_](const Job& job, const Traits& traits) {
      const Tile same(job, shape);
      return TileEstimate(job, same, layout, traits, family).demand(shape.threads).value();
    };
    const auto estimate = [=](const Job& job, const Traits& traits) {
      return launch_cost(traits, demand_on(job, traits), groups);
    };
    const int64_t counters = rendezvous_bytes(tile);
    return Candidate{
        launch_cost(traits_, *demand, groups),
        counters == 0 ? 0 : job_.work_start + round_up<int64_t>(counters, 16) * 2 / job_.value_bytes(),
        {{std::make_shared<Job>(job_), write, write_general, estimate, demand_on, groups}},
        {{digest_, shape_text(shape)}},
        derivation_of(job_, shape)};
  }

  // The pass that a replay has for the job, if it has one.
  [[nodiscard]] Candidates replayed(const Choices& replay) const {
    const auto choice = replay.find(digest_);
    const auto shape = choice == replay.end() ? std::nullopt : parse_shape(choice->second, job_);
    const auto found = shape && (search_.threads == 0 || shape->threads == search_.threads)
                           ? candidate(*shape)
                           : std::nullopt;
    return found ? Candidates{*found} : Candidates{};
  }

 private:
  [[nodiscard]] SharedLayout layout_of(const Tile& tile) const {
    return family_.plans_quickly ? unpadded_layout(tile) : best_layout(tile, traits_);
  }

  [[nodiscard]] bool fits(const TileShape& shape) const {
    if (shape.fragments > 1 && !may_hold()) return false;
    if (shape.halo != 0 && shape.halo != halo_for(job_, shape, traits_)) return false;
    // A loose first test, since a real axis may keep only half of its points. The estimate has the exact one.
    const int64_t points = points_in(shape) / (job_.real ? 2 : 1);
    return points <= most_points_ &&
           points * job_.value_bytes() / shape.fragments <= traits_.group_shared_bytes;
  }

  [[nodiscard]] bool may_hold() const { return KernelFamily::held_bytes(traits_) != 0 && !job_.is_fused(); }

  [[nodiscard]] std::vector<std::vector<Factorisation>> factorisation_sets() const {
    const size_t rank = job_.axes.size();
    const size_t variety = family_.plans_quickly ? 1 : ceil_div<size_t>(8, rank);
    const size_t most_per_axis = variety * (search_.exhaustive && rank < 3 ? 2 : 1);
    std::vector<std::vector<Factorisation>> sets{{}};
    for (size_t axis = 0; axis < rank; ++axis) {
      std::vector<std::vector<Factorisation>> longer;
      for (const Factorisation& factorisation :
           factorisations_for(job_, axis, traits_, family_, most_points_, most_per_axis)) {
        for (const std::vector<Factorisation>& set : sets) longer.emplace_back(set).push_back(factorisation);
      }
      sets = std::move(longer);
    }
    return sets;
  }

  // About `wanted` entries of a loop. If that makes only a few tiles, it is shrunk to even them out.
  [[nodiscard]] BatchTile batch_tile(size_t loop, int64_t wanted) const {
    const int64_t length = job_.loops[loop].length;
    const int64_t tiles = ceil_div(length, std::max<int64_t>(1, wanted));
    return {loop, static_cast<int>(tiles <= 8 ? ceil_div(length, tiles) : std::max<int64_t>(1, wanted))};
  }

  // Batch tiles serve two ends: to make the accesses of a strided axis contiguous, and to give every thread a
  // line.
  [[nodiscard]] std::vector<BatchTiles> batch_tile_sets(
      const std::vector<Factorisation>& factorisations) const {
    if (job_.tileable_loops() == 0) return {{}};
    int longest_radix = 1;
    for (const Factorisation& factorisation : factorisations) {
      for (const int r : factorisation.radices) longest_radix = std::max(longest_radix, r);
      for (const int r : factorisation.convolution_radices) longest_radix = std::max(longest_radix, r);
    }
    // Enough transforms for each thread to have a line of the longest step, and at least 8 values.
    const int64_t lines_per_transform = points_of(factorisations) / longest_radix;
    const int lines_per_thread = std::max(1, 8 / longest_radix);
    std::vector<int64_t> wanted{1};
    for (const int64_t threads : family_.group_sizes)
      wanted.push_back(threads * lines_per_thread / lines_per_transform);
    const auto in = leading_loop(job_, &Dim::in);
    auto out = leading_loop(job_, &Dim::out);
    if (!in && !out && job_.spectrum) out = leading_loop(job_, &Dim::spectrum);
    const size_t first = in.value_or(out.value_or(0));
    if (in || out) {
      for (int64_t& extent : wanted) extent = int64_t{1} << ceil_log2(extent);
      append(wanted, family_.column_counts);
    }
    sort_unique(wanted);

    std::vector<BatchTiles> sets;
    const auto add = [&](BatchTiles batch_tiles) {
      erase_if(batch_tiles, [](BatchTile one) { return one.extent == 1; });
      // The general kernels have so many bits for a line's place in them.
      int bits = 0;
      for (const BatchTile one : batch_tiles) bits += ceil_log2(one.extent);
      if (bits > kernels::general::number_bits) return;
      const auto same = [](BatchTile a, BatchTile b) { return a.loop == b.loop && a.extent == b.extent; };
      const auto known = [&](const BatchTiles& set) {
        return std::equal(set.begin(), set.end(), batch_tiles.begin(), batch_tiles.end(), same);
      };
      if (!any_of(sets, known)) sets.push_back(batch_tiles);
    };
    for (const int64_t extent : wanted) {
      const BatchTile inner = batch_tile(first, extent);
      if (in && out && *in != *out) {
        // The pass transposes, so each side needs its own run. Only square tiles are tried.
        add({inner, batch_tile(*out, extent)});
      } else if (extent > job_.loops[first].length && job_.tileable_loops() > 1) {
        add({inner, batch_tile(first == 0 ? 1 : 0, extent / inner.extent)});
      } else {
        add({inner});
      }
    }
    return sets;
  }

  // Values are cut into more fragments for as long as shared memory gives a work-group its unit to itself.
  void try_staging(TileShape shape, std::vector<Trial>& trials) const {
    for (; shape.fragments <= job_.value_bytes() / 4; shape.fragments *= 2) {
      if (fits(shape))
        family_.try_stagings(job_, shape,
                             [&](const TileShape& staged) { return try_threads(staged, trials); });
      const int64_t bytes = points_in(shape) * job_.value_bytes() / shape.fragments;
      if (bytes <= std::min(traits_.group_shared_bytes, traits_.unit_shared_bytes / 2)) return;
    }
  }

  // Adds the shape to the trials, with its best work-group sizes. Returns the sides that are worth staging.
  Scattering try_threads(const TileShape& shape, std::vector<Trial>& trials) const {
    const Tile tile(job_, shape);
    if (!tile.fits_program()) return {false, false};
    const TileEstimate estimate(job_, tile, unpadded_layout(tile), traits_, family_);
    const int64_t groups = count_groups(tile.grid());
    struct Size {
      int threads;
      double cost;
    };
    std::vector<Size> sizes;
    for (const int threads :
         search_.threads != 0 ? std::vector<int>{search_.threads} : estimate.thread_counts()) {
      if (const auto demand = estimate.demand(threads))
        sizes.push_back({threads, launch_cost(at_full_speed_, *demand, groups)});
    }
    keep_cheapest(sizes, search_.exhaustive ? 2 : 1);
    const size_t most = search_.exhaustive ? 8 : 1;
    for (const Size& size : sizes) {
      if (trials.size() == most && size.cost >= trials.back().cost) continue;
      trials.emplace_back(Trial{shape, size.cost}).shape.threads = size.threads;
      keep_cheapest(trials, most);
    }
    return worth_staging(tile.steps(), estimate.scattering());
  }

  // A side whose lines have one entry is staged already, and so is one whose pairs a step separates.
  [[nodiscard]] Scattering worth_staging(const std::vector<TileStep>& steps, Scattering scattered) const {
    const bool can_stage_in = !job_.in.has<parts::Pairing>() && steps.front().line.extent > 1;
    // A convolution's last steps mirror its first, so staging its input stages its output too.
    if (job_.spectrum) return {(scattered.in || scattered.out) && can_stage_in, false};
    return {scattered.in && can_stage_in, scattered.out && steps.back().line.extent > 1};
  }

  const Job& job_;
  const Search& search_;
  const Traits& traits_;
  Traits at_full_speed_;  // for the shortlist, since slower memory would make most shapes tie
  const KernelFamily& family_;
  std::string digest_;
  int most_points_;
};

// The search has none for a pass that is to be fused, or whose threads are prescribed.
std::optional<TileShape> tuned_shape(const Job& job, const Search& search) {
  const std::string* text = search.tuned_shape(job, task_text(job));
  if (text == nullptr) return std::nullopt;
  auto shape = parse_shape(*text, job);
  // A task says that a loop is the fastest, but not which, and the job that was measured may have had
  // another.
  if (shape && shape->batch_tiles.size() == 1) {
    size_t& loop = shape->batch_tiles[0].loop;
    loop = leading_loop(job, &Dim::in).value_or(leading_loop(job, &Dim::out).value_or(loop));
  }
  // It was measured on a large batch, where a loop's last, partial tile does not matter.
  const auto too_short = [&](BatchTile batch_tile) {
    return job.loops[batch_tile.loop].length < int64_t{8} * batch_tile.extent;
  };
  if (shape && any_of(shape->batch_tiles, too_short)) return std::nullopt;
  return shape;
}

}  // namespace

Candidates on_chip(const Job& job, const Search& search) {
  if (job.axes.size() > kernels::max_transformed_axes) return {};
  int64_t points = 1;
  for (const Dim& axis : job.axes) points *= axis.length;
  if (points / (job.real ? 2 : 1) > KernelFamily::capacity(job, *search.traits)) return {};

  ShapeSearch shapes(job, search);
  if (search.replay != nullptr) return shapes.replayed(*search.replay);
  Candidates found;
  double bound = job.is_fused() ? HUGE_VAL : search.bound;  // the cost of fused passes is not their sum
  for (Findings::Shortlisted& listed : shapes.shortlist()) {
    if (!search.exhaustive && listed.least_cost >= bound) break;
    if (auto candidate = shapes.candidate(listed))
      bound = std::min(bound, found.emplace_back(std::move(*candidate)).cost *= listed.handicap);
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
