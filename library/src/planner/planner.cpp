#include "planner/planner.h"

#include <algorithm>
#include <set>

#include "planner/numbers.h"
#include "planner/search.h"
#include "problem/error.h"

namespace wavefft {

namespace {

// Also leaves in `search` whether the job does without a whole array in the work buffer.
Candidates solve(const Job& job, Search& search, size_t most) {
  search.most_work_bytes = search.traits.small_work_bytes;
  Candidates candidates = search.all(job);
  if (candidates.empty()) {
    search.most_work_bytes = INT64_MAX;
    candidates = search.all(job);
  }
  require(!candidates.empty() || search.script != nullptr, Fault::unsupported,
          "no algorithm serves this problem on ", search.traits.architecture);
  candidates.resize(std::min(most, candidates.size()));
  return candidates;
}

Schedule written_out(const Job& job, const Candidate& candidate) {
  Schedule schedule;
  schedule.choices = candidate.choices;
  schedule.derivation = candidate.derivation;
  schedule.cost = candidate.cost;
  schedule.work_bytes = candidate.work_end * job.value_bytes() / 2;
  for (const Pass& pass : candidate.passes) schedule.launches.push_back(pass.launch());
  return schedule;
}

// Gives the callbacks' source to the kernels that call it.
Schedule with_source(Schedule schedule, const Problem& problem) {
  const auto named = [](const char* name, const std::string& source) {
    return source.empty() ? source : concat("#line 1 \"", name, "\"\n", source, "\n");
  };
  const auto calls_source = [](const Stage& stage) { return stage.in.from_source || stage.out.from_source; };
  for (Launch& launch : schedule.launches) {
    if (std::any_of(launch.stages.begin(), launch.stages.end(), calls_source))
      launch.kernel.source =
          named("load callback", problem.in.source) + named("store callback", problem.out.source);
  }
  return schedule;
}

Candidate bounded(const Job& job, Search search, const Candidate& whole) {
  search.exhaustive = false;
  // A real inverse may keep a column of every spectrum aside, which would make pieces of 1 MiB too small.
  const bool has_real_inverse = job.reversed || (job.real && job.spectrum);
  const int64_t most_bytes =
      std::min(has_real_inverse ? INT64_MAX : search.most_work_bytes, search.traits.most_work_bytes);
  return job.copy ? whole : in_pieces(job, search, whole, most_bytes);
}

std::vector<Schedule> schedules(const Problem& problem, Search search, size_t most) {
  const Job job = job_of(normal_form(problem));
  std::vector<Schedule> found;
  for (const Candidate& whole : solve(job, search, most))
    found.push_back(with_source(written_out(job, bounded(job, search, whole)), problem));
  return found;
}

Search following(const Traits& traits, const Choices& choices) {
  Search search{traits, built_in_tuning()};
  search.script = &choices;
  return search;
}

// The other ways to do a pass's job in one pass, the cheapest first.
Candidates other_shapes(const Pass& pass, const Traits& traits) {
  Candidates found = Search{traits, TuningTable{}, true}.all_in_one_pass(*pass.job);
  keep_cheapest(found, found.size());
  return found;
}

}  // namespace

Schedule best_schedule(const Problem& problem, const Traits& traits, const TuningTable& tuning) {
  return std::move(schedules(problem, {traits, tuning}, 1).front());
}

std::vector<Schedule> candidate_schedules(const Problem& problem, const Traits& traits, size_t most) {
  return schedules(problem, {traits, TuningTable{}, true}, most);
}

std::optional<Schedule> replayed_schedule(const Problem& problem, const Traits& traits,
                                          const Choices& choices) {
  std::vector<Schedule> found = schedules(problem, following(traits, choices), 1);
  if (found.empty()) return std::nullopt;
  return std::move(found.front());
}

std::vector<Schedule> other_structures(const Problem& problem, const Traits& traits, size_t most) {
  const Job job = job_of(normal_form(problem));
  Search search{traits, built_in_tuning(), true};
  std::vector<Schedule> found;
  std::set<std::string> seen;
  for (const Candidate& whole : solve(job, search, SIZE_MAX)) {
    std::string passes;
    for (const auto& choice : whole.choices) passes += choice.first;
    const bool fused = whole.passes.size() == 1 && whole.passes[0].job->is_fused();
    if ((fused || found.size() < most) && seen.insert(passes).second)
      found.push_back(written_out(job, bounded(job, search, whole)));
  }
  return found;
}

std::vector<Schedule> other_tiles(const Problem& problem, const Traits& traits, const Choices& choices,
                                  size_t index, size_t most) {
  const Job job = job_of(normal_form(problem));
  Search search = following(traits, choices);
  const Candidates wholes = solve(job, search, 1);
  if (wholes.empty() || index >= choices.size()) return {};
  const auto& [digest, shape] = *std::next(choices.begin(), static_cast<std::ptrdiff_t>(index));
  const std::vector<Pass> passes = bounded(job, search, wholes.front()).passes;
  const auto pass = std::find_if(passes.begin(), passes.end(), [&, &digest = digest](const Pass& one) {
    return search.digest_of(*one.job) == digest;
  });
  if (pass == passes.end()) return {};
  std::vector<Schedule> found;
  for (const Candidate& other : other_shapes(*pass, traits)) {
    Choices changed = choices;
    changed[digest] = other.choices.at(digest);
    if (found.size() == most || changed[digest] == shape) continue;
    if (auto schedule = replayed_schedule(problem, traits, changed)) found.push_back(std::move(*schedule));
  }
  return found;
}

std::vector<std::vector<Schedule>> tile_variants(const Problem& problem, Traits traits, size_t most) {
  traits.fuses = false;  // the table has no rows for fused passes
  const TuningTable untuned;
  const Job job = job_of(normal_form(problem));
  Search search{traits, untuned};
  const Candidate best = solve(job, search, 1).front();
  const Schedule schedule = written_out(job, best);
  std::vector<std::vector<Schedule>> variants;
  for (size_t pass = 0; pass < best.passes.size(); ++pass) {
    std::vector<Schedule>& of_pass = variants.emplace_back(1, schedule);
    for (const Candidate& other : other_shapes(best.passes[pass], traits)) {
      if (of_pass.size() >= most) break;
      Launch launch = other.passes[0].launch();
      if (launch.shape == schedule.launches[pass].shape) continue;
      of_pass.emplace_back(schedule).launches[pass] = std::move(launch);
    }
  }
  return variants;
}

}  // namespace wavefft
