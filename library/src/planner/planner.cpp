#include "planner/planner.h"

#include <algorithm>
#include <set>

#include "planner/solvers/solvers.h"
#include "support/error.h"

namespace wavefft {
namespace {

// The search for one whole problem.
class Planner {
 public:
  Planner(const Problem& problem, const Traits& traits, const PlanOptions& options)
      : search(traits, options), problem_(problem), job_(job_of(normal_form(problem))) {}

  // The cheapest first. They put no large array in the work buffer, unless every candidate does.
  Candidates solve() {
    search.most_work_bytes = search.options.small_work_bytes;
    Candidates candidates = search.all(job_);
    if (candidates.empty()) {
      search.most_work_bytes = INT64_MAX;
      candidates = search.all(job_);
    }
    require(!candidates.empty() || search.replay != nullptr, Fault::unsupported,
            "no algorithm serves this problem on ", search.traits->architecture);
    return candidates;
  }

  // In sub-batches, if need be. Call solve() first.
  [[nodiscard]] Candidate bounded(const Candidate& whole) const {
    if (job_.is_copy()) return whole;
    // A real inverse has an overflow column for each spectrum, which would make sub-batches of 1 MiB too
    // small.
    const bool has_real_inverse = job_.reversed || (job_.real && job_.spectrum);
    return solvers::in_sub_batches(
        job_, search, whole,
        std::min(has_real_inverse ? INT64_MAX : search.most_work_bytes, search.options.most_work_bytes));
  }

  [[nodiscard]] Schedule written_out(const Candidate& candidate) const {
    Schedule schedule{candidate.choices,
                      candidate.derivation,
                      {},
                      static_cast<size_t>(candidate.work_end * job_.value_bytes() / 2),
                      candidate.cost};
    for (const Pass& pass : candidate.passes)
      add_source(schedule.launches.emplace_back(pass.launch(*search.traits)));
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

}  // namespace

Schedule best_schedule(const Problem& problem, const Traits& traits, const PlanOptions& options) {
  Planner planner(problem, traits, options);
  return planner.written_out(planner.bounded(planner.solve().front()));
}

std::optional<Schedule> replayed_schedule(const Problem& problem, const Traits& traits,
                                          const Choices& choices, const PlanOptions& options) {
  Planner planner(problem, traits, options);
  planner.search.replay = &choices;
  const Candidates found = planner.solve();
  if (found.empty()) return std::nullopt;
  return planner.written_out(planner.bounded(found.front()));
}

std::vector<Schedule> candidate_schedules(const Problem& problem, const Traits& traits, size_t most) {
  Planner planner(problem, traits, untuned(Fusion::where_it_wins));
  planner.search.exhaustive = true;
  std::vector<Schedule> found;
  for (const Candidate& whole : planner.solve()) {
    if (found.size() < most) found.push_back(planner.written_out(planner.bounded(whole)));
  }
  return found;
}

std::vector<Schedule> other_structures(const Problem& problem, const Traits& traits, size_t most,
                                       const PlanOptions& options) {
  Planner planner(problem, traits, options);
  planner.search.exhaustive = true;
  std::vector<Schedule> found;
  std::set<std::string> seen;
  for (const Candidate& whole : planner.solve()) {
    std::string passes;
    for (const auto& choice : whole.choices) passes += choice.first;
    const bool fused = whole.passes.size() == 1 && whole.passes[0].job->is_fused();
    if ((fused || found.size() < most) && seen.insert(passes).second)
      found.push_back(planner.written_out(planner.bounded(whole)));
  }
  return found;
}

std::vector<Schedule> other_tiles(const Problem& problem, const Traits& traits, const Choices& choices,
                                  size_t index, size_t most, const PlanOptions& options) {
  Planner planner(problem, traits, options);
  planner.search.replay = &choices;
  const Candidates wholes = planner.solve();
  if (wholes.empty() || index >= choices.size()) return {};
  const auto& [digest, shape] = *std::next(choices.begin(), static_cast<std::ptrdiff_t>(index));
  const std::vector<Pass> passes = planner.bounded(wholes.front()).passes;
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
  const Candidate best = planner.solve().front();
  const Schedule schedule = planner.written_out(best);
  std::vector<std::vector<Schedule>> variants;
  for (size_t pass = 0; pass < best.passes.size(); ++pass) {
    std::vector<Schedule>& of_pass = variants.emplace_back(1, schedule);
    for (const Candidate& other : planner.other_shapes(best.passes[pass])) {
      if (of_pass.size() >= most) break;
      Launch launch = planner.written_out(other).launches.front();
      if (launch.shape == schedule.launches[pass].shape) continue;
      Schedule& variant = of_pass.emplace_back(schedule);
      variant.launches[pass] = std::move(launch);
      for (const auto& [digest, shape] : other.choices) variant.choices[digest] = shape;
    }
  }
  return variants;
}

std::vector<CostFunction> variant_costs(const Problem& problem, const Traits& traits, const std::string& task,
                                        const std::vector<std::string>& shapes) {
  Planner planner(problem, traits, untuned(Fusion::forbidden));
  std::vector<Pass> passes = planner.solve().front().passes;
  const auto varied = find_if(passes, [&](const Pass& pass) { return pass.launch(traits).task == task; });
  std::vector<CostFunction> costs(shapes.size());
  for (size_t i = 0; i < shapes.size() && varied != passes.end(); ++i) {
    const Choices choice{{planner.search.digest_of(*varied->job), shapes[i]}};
    Search search = planner.search;
    search.replay = &choice;
    const std::optional<Candidate> found = search.solve_in_one_pass(*varied->job);
    if (!found || found->choices != choice) continue;
    *varied = found->passes.front();
    costs[i] = [passes](const Traits& weighted) {
      double cost = 0;
      for (const Pass& pass : passes) cost += pass.estimate(*pass.job, weighted);
      return cost;
    };
  }
  return costs;
}

}  // namespace wavefft
