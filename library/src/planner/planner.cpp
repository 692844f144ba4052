#include "planner/planner.h"

#include <algorithm>
#include <cmath>
#include <set>

#include "planner/solvers/solvers.h"
#include "support/error.h"

namespace wavefft {
namespace {

// Two choices that only timing can make, and that are not a pass's: sub-batches that fit the outer cache, and
// padded work arrays.
constexpr const char* cached_choice = "sub-batches";
constexpr const char* padded_choice = "work-arrays";

// A candidate for a whole batch, and the bound on work arrays under which it was found.
struct Way {
  Candidate whole;
  int64_t most_work_bytes;
  double cost;  // with any handicap
};

// A launch that goes the other way starts on what the one before it left in the caches.
void alternate_directions(std::vector<Launch>& launches) {
  for (size_t i = 1; i < launches.size(); ++i) {
    kernels::TileOrder& order = launches[i].order;
    if (launches[i - 1].order.descends_from == 0 && !launches[i].is_fused() && order.first_group == 0)
      order.descends_from = static_cast<uint32_t>(launches[i].groups - 1);
  }
}

// The search for one whole problem.
class Planner {
 public:
  Planner(const Problem& problem, const Traits& traits, const PlanOptions& options)
      : search(traits, options), problem_(problem), job_(job_of(normal_form(problem))) {}

  // The best first. One search allows no large work array, and a second looks for plans that earn theirs.
  [[nodiscard]] std::vector<Way> solve() const {
    const PlanOptions& options = search.options;
    std::vector<Way> ways = within(options.small_work_bytes, HUGE_VAL);
    if (!ways.empty() && options.spare_work_bytes > options.small_work_bytes &&
        search.findings->lacked_work) {
      // An array for the whole batch may still be divided by sub-batches.
      const int64_t most = std::min(options.spare_work_bytes, INT64_MAX / job_.batch()) * job_.batch();
      const double to_beat = bounded(ways.front()).cost / work_buffer_handicap;
      for (Way& way : within(most, search.exhaustive ? HUGE_VAL : to_beat)) {
        if (work_bytes(way.whole) <= options.small_work_bytes) continue;  // the first search had it
        const Candidate divided = bounded(way);
        if (work_bytes(divided) > options.spare_work_bytes) continue;
        way.cost = divided.cost / to_beat * ways.front().cost;
        ways.push_back(std::move(way));
      }
      sort_by(ways, &Way::cost);
    }
    if (ways.empty()) ways = within(INT64_MAX, HUGE_VAL);
    require(!ways.empty(), Fault::unsupported, "no algorithm serves this problem on ",
            search.traits->architecture);
    return ways;
  }

  // Both searches may allow the same passes, but divide the batch differently.
  std::optional<Candidate> replay(const Choices& choices) {
    search.replay = &choices;
    if (choices.count(padded_choice) != 0) search.avoided_stride_bytes = search.traits->channel_bytes;
    std::optional<Candidate> nearest;
    for (const int64_t most : {search.options.small_work_bytes, INT64_MAX}) {
      const std::vector<Way> ways = within(most, HUGE_VAL);
      if (ways.empty()) continue;
      Candidate found = bounded(ways.front(), choices.count(cached_choice) != 0);
      if (found.choices == choices) return found;
      if (!nearest) nearest = std::move(found);
    }
    return nearest;
  }

  // In sub-batches, if need be.
  [[nodiscard]] Candidate bounded(const Way& way, bool stays_in_cache = false) const {
    if (job_.is_copy()) return way.whole;
    Search same = search;
    same.most_work_bytes = way.most_work_bytes;
    // A real inverse has an overflow column for each spectrum, which would make sub-batches of 1 MiB too
    // small.
    const bool has_real_inverse = job_.reversed || (job_.real && job_.spectrum);
    const bool is_lean = way.most_work_bytes == search.options.small_work_bytes && !has_real_inverse;
    // The cache must hold an input, an output and a work array, and is never quite filled.
    Candidate divided = solvers::in_sub_batches(
        job_, same, way.whole,
        std::min(is_lean ? way.most_work_bytes : INT64_MAX, search.options.most_work_bytes),
        stays_in_cache ? search.traits->outer_cache_bytes / 4 : INT64_MAX);
    if (stays_in_cache) divided.choices[cached_choice] = "cached";
    if (search.avoided_stride_bytes != 0) divided.choices[padded_choice] = "padded";
    return divided;
  }

  [[nodiscard]] Schedule written_out(const Candidate& candidate) const {
    Schedule schedule{candidate.choices,
                      candidate.derivation,
                      {},
                      static_cast<size_t>(work_bytes(candidate)),
                      candidate.cost};
    for (const Pass& pass : candidate.passes)
      add_source(schedule.launches.emplace_back(pass.launch(*search.traits)));
    alternate_directions(schedule.launches);
    if (!search.traits->is_serial && !problem_.in.calls_back() && !problem_.out.calls_back()) {
      schedule.general_launches = [passes = candidate.passes, traits = *search.traits] {
        std::vector<Launch> launches;
        for (const Pass& pass : passes) append(launches, pass.general_launches(traits));
        alternate_directions(launches);
        return launches;
      };
    }
    return schedule;
  }

  // The other ways to do a pass's job in one pass.
  [[nodiscard]] Candidates other_shapes(const Pass& pass) const {
    Search wide(*search.traits, search.options);
    wide.options.tuning = nullptr;
    wide.exhaustive = true;
    return wide.all_in_one_pass(*pass.job);
  }

  Search search;

 private:
  [[nodiscard]] int64_t work_bytes(const Candidate& candidate) const {
    return candidate.work_end * job_.value_bytes() / 2;
  }

  [[nodiscard]] std::vector<Way> within(int64_t most_work_bytes, double bound) const {
    Search limited = search;
    limited.most_work_bytes = most_work_bytes;
    limited.bound = bound;
    return mapped(limited.all(job_), [&](Candidate& whole) {
      return Way{whole, most_work_bytes, whole.cost};
    });
  }

  // A kernel that calls a callback given as source text is compiled with that text.
  void add_source(Launch& launch) const {
    const auto named = [](const char* name, const std::string& source) {
      return source.empty() ? source : concat("#line 1 \"", name, "\"\n", source, "\n");
    };
    const auto calls_source = [](const PassSetup& pass) {
      return pass.in.from_source || pass.out.from_source;
    };
    if (any_of(launch.passes, calls_source))
      launch.kernel.source =
          named("load callback", problem_.in.source) + named("store callback", problem_.out.source);
  }

  const Problem& problem_;
  Job job_;
};

PlanOptions untuned(Fusion fusion) {
  PlanOptions options;
  options.tuning = nullptr;
  options.fusion = fusion;
  return options;
}

CostFunction cost_of(const std::vector<Pass>& passes, const Traits& traits) {
  return [=](const Weights& weights) {
    Traits weighted = traits;
    weighted.weights = weights;
    double cost = 0;
    for (const Pass& pass : passes) cost += pass.estimate(*pass.job, weighted);
    return cost;
  };
}

}  // namespace

Schedule best_schedule(const Problem& problem, const Traits& traits, const PlanOptions& options) {
  Planner planner(problem, traits, options);
  return planner.written_out(planner.bounded(planner.solve().front()));
}

std::optional<Schedule> replayed_schedule(const Problem& problem, const Traits& traits,
                                          const Choices& choices, const PlanOptions& options) {
  Planner planner(problem, traits, options);
  const std::optional<Candidate> found = planner.replay(choices);
  if (!found) return std::nullopt;
  return planner.written_out(*found);
}

std::vector<Schedule> candidate_schedules(const Problem& problem, const Traits& traits, size_t most) {
  Planner planner(problem, traits, untuned(Fusion::where_it_wins));
  planner.search.exhaustive = true;
  std::vector<Schedule> found;
  for (const Way& way : planner.solve()) {
    if (found.size() < most) found.push_back(planner.written_out(planner.bounded(way)));
  }
  return found;
}

std::vector<Schedule> other_structures(const Problem& problem, const Traits& traits, size_t most,
                                       const PlanOptions& options) {
  Planner planner(problem, traits, options);
  planner.search.exhaustive = true;
  std::vector<Schedule> found;
  std::set<std::string> seen;
  const std::vector<Way> ways = planner.solve();
  for (const Way& way : ways) {
    const Candidate& whole = way.whole;
    std::string passes;
    for (const auto& choice : whole.choices) passes += choice.first;
    const bool fused = whole.passes.size() == 1 && whole.passes[0].job->is_fused();
    if ((fused || found.size() < most) && seen.insert(passes).second)
      found.push_back(planner.written_out(planner.bounded(way)));
  }
  const Way& best = ways.front();
  if (traits.outer_cache_bytes != 0 && best.whole.passes.size() > 1) {
    const Candidate cached = planner.bounded(best, /*stays_in_cache=*/true);
    if (cached.passes.size() > found.front().launches.size()) found.push_back(planner.written_out(cached));
  }
  if (traits.channel_bytes != 0 && best.most_work_bytes > options.small_work_bytes) {
    planner.search.exhaustive = false;
    planner.search.avoided_stride_bytes = traits.channel_bytes;
    const Way padded = planner.solve().front();
    if (padded.whole.work_end != best.whole.work_end)
      found.push_back(planner.written_out(planner.bounded(padded)));
  }
  return found;
}

std::vector<Schedule> other_tiles(const Problem& problem, const Traits& traits, const Choices& choices,
                                  size_t index, size_t most, const PlanOptions& options) {
  Planner planner(problem, traits, options);
  const std::optional<Candidate> replayed = planner.replay(choices);
  if (!replayed || index >= choices.size()) return {};
  const auto& [digest, shape] = *std::next(choices.begin(), static_cast<std::ptrdiff_t>(index));
  const std::vector<Pass>& passes = replayed->passes;
  const auto pass = find_if(passes, [&, &digest = digest](const Pass& one) {
    return planner.search.digest_of(*one.job) == digest;
  });
  if (pass == passes.end()) return {};
  std::vector<Schedule> found;
  for (const Candidate& other : planner.other_shapes(*pass)) {
    Choices changed = choices;
    changed[digest] = other.choices.at(digest);
    if (found.size() == most || changed[digest] == shape) continue;
    if (auto schedule = replayed_schedule(problem, traits, changed, options))
      found.push_back(std::move(*schedule));
  }
  return found;
}

std::vector<std::vector<Schedule>> tile_variants(const Problem& problem, const Traits& traits, size_t most) {
  Planner planner(problem, traits, untuned(Fusion::forbidden));
  const Candidate best = planner.solve().front().whole;
  const Schedule schedule = planner.written_out(best);
  std::vector<std::vector<Schedule>> variants;
  for (size_t pass = 0; pass < best.passes.size(); ++pass) {
    std::vector<Schedule>& of_pass = variants.emplace_back(1, schedule);
    // The sums of an energy have one shape, and their job would pass for a transform's.
    if (best.choices.count(planner.search.digest_of(*best.passes[pass].job)) == 0) continue;
    for (const Candidate& other : planner.other_shapes(best.passes[pass])) {
      if (of_pass.size() >= most) break;
      Launch launch = planner.written_out(other).launches.front();
      if (launch.shape == schedule.launches[pass].shape) continue;
      Schedule& variant = of_pass.emplace_back(schedule);
      variant.launches[pass] = std::move(launch);
      variant.general_launches = nullptr;
      for (const auto& [digest, shape] : other.choices) variant.choices[digest] = shape;
    }
  }
  return variants;
}

CostFunction schedule_cost(const Problem& problem, const Traits& traits, const Choices& choices) {
  const std::optional<Candidate> found = Planner(problem, traits, untuned(Fusion::allowed)).replay(choices);
  return found && found->choices == choices ? cost_of(found->passes, traits) : nullptr;
}

std::vector<CostFunction> variant_costs(const Problem& problem, const Traits& traits, const std::string& task,
                                        const std::vector<std::string>& shapes) {
  Planner planner(problem, traits, untuned(Fusion::forbidden));
  std::vector<Pass> passes = planner.solve().front().whole.passes;
  const auto varied = find_if(passes, [&](const Pass& pass) { return pass.launch(traits).task == task; });
  std::vector<CostFunction> costs(shapes.size());
  for (size_t i = 0; i < shapes.size() && varied != passes.end(); ++i) {
    const Choices choice{{planner.search.digest_of(*varied->job), shapes[i]}};
    Search search = planner.search;
    search.replay = &choice;
    const std::optional<Candidate> found = search.solve_in_one_pass(*varied->job);
    if (!found || found->choices != choice) continue;
    *varied = found->passes.front();
    costs[i] = cost_of(passes, traits);
  }
  return costs;
}

}  // namespace wavefft
