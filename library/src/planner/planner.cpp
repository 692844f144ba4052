#include "planner/planner.h"

#include <algorithm>

#include "planner/search.h"
#include "problem/error.h"

namespace wavefft {

namespace {

constexpr int64_t mebibyte = int64_t{1} << 20;

// Also leaves in `search` whether the job does without a whole array in the work buffer.
Candidates solve(const Job& job, Search& search, size_t most) {
  search.most_work_bytes = mebibyte;
  Candidates candidates = search.all(job);
  if (candidates.empty()) {
    search.most_work_bytes = INT64_MAX;
    candidates = search.all(job);
  }
  require(!candidates.empty(), Fault::unsupported, "no algorithm serves this problem on ",
          search.traits.architecture);
  candidates.resize(std::min(most, candidates.size()));
  return candidates;
}

Schedule written_out(const Job& job, const Candidate& candidate) {
  Schedule schedule;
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

std::vector<Schedule> schedules(const Problem& problem, Search search, size_t most) {
  const Job job = job_of(normal_form(problem));
  std::vector<Schedule> found;
  for (const Candidate& whole : solve(job, search, most)) {
    // A real inverse may keep a column of every spectrum aside, which would make pieces of 1 MiB too small.
    const bool has_real_inverse = job.reversed || (job.real && job.spectrum);
    const int64_t most_bytes =
        std::min(has_real_inverse ? INT64_MAX : search.most_work_bytes, 256 * mebibyte);
    const Candidate bounded = job.copy ? whole : in_pieces(job, search, whole, most_bytes);
    found.push_back(with_source(written_out(job, bounded), problem));
  }
  return found;
}

}  // namespace

Schedule best_schedule(const Problem& problem, const Traits& traits, const TuningTable& tuning) {
  return std::move(schedules(problem, {traits, tuning}, 1).front());
}

std::vector<Schedule> candidate_schedules(const Problem& problem, const Traits& traits, size_t most) {
  return schedules(problem, {traits, TuningTable{}, true}, most);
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
    for (const Candidate& other : Search{traits, untuned, true}.all(*best.passes[pass].job)) {
      if (other.passes.size() > 1 || of_pass.size() >= most) continue;
      Launch launch = other.passes[0].launch();
      if (launch.shape == schedule.launches[pass].shape) continue;
      of_pass.emplace_back(schedule).launches[pass] = std::move(launch);
    }
  }
  return variants;
}

}  // namespace wavefft
