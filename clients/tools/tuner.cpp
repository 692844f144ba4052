#include "tools/tuner.h"

#include <iostream>
#include <mutex>
#include <set>

#include "bench/timing_bed.h"
#include "cases/problem_of.h"
#include "engine/engine.h"
#include "planner/planner.h"
#include "support/thread_pool.h"

namespace wavefft::tune {

namespace {

// The schedules that differ in one pass of one problem.
struct Contest {
  const client::SuiteEntry* entry;
  size_t pass;
  std::vector<Schedule> schedules;
};

template <class Work>
void in_parallel(const char* activity, size_t count, const Work& work) {
  std::mutex printing;
  for_each_on_threads(count, [&](size_t i) {
    work(i);
    const std::lock_guard lock(printing);
    if ((i + 1) % 100 == 0 || i + 1 == count) std::cerr << activity << ' ' << i + 1 << '/' << count << '\n';
  });
}

std::vector<Contest> plan_contests(const std::vector<client::SuiteEntry>& suite, size_t most_shapes) {
  const Traits& traits = current_device().traits();
  std::vector<std::vector<std::vector<Schedule>>> variants(suite.size());
  in_parallel("planning", suite.size(), [&](size_t i) {
    variants[i] = tile_variants(problem_of(suite[i].problem), traits, most_shapes);
  });
  std::vector<Contest> contests;
  std::set<std::string> tasks;
  for (size_t i = 0; i < suite.size(); ++i) {
    for (size_t pass = 0; pass < variants[i].size(); ++pass) {
      if (!tasks.insert(variants[i][pass][0].launches[pass].task).second) continue;
      contests.push_back({&suite[i], pass, std::move(variants[i][pass])});
    }
  }
  return contests;
}

TimedPass time_contest(const Contest& contest, bench::TimingBed& bed) {
  constexpr auto candidate = bench::TimingBed::ours, standard = bench::TimingBed::theirs;
  const client::Case& problem = contest.entry->problem;
  const auto time = [&](const Schedule& schedule, bench::TimingBed::Output which) {
    const auto executable = built(ScheduledProblem{problem_of(problem), &current_device(), schedule});
    const bench::Buffers buffers = bed.buffers(problem, which);
    const Operands operands{buffers.in, buffers.out, buffers.work, buffers.spectrum, {}, {}, {}};
    return bench::median(bed.time(problem, which, [&] { executable->plan().execute(operands); }));
  };
  // The gaps are compared too, so a stray write counts as an error.
  const auto result = [&](bench::TimingBed::Output which) {
    return bench::scalars_of(problem, client::output, bed.buffers(problem, which).out);
  };
  const size_t scalar = problem.scalar_bytes();
  const double tolerance = problem.is_copy() ? 0 : scalar == 2 ? 2e-3 : scalar == 4 ? 2e-6 : 4e-15;

  TimedPass pass{contest.entry->line,
                 contest.schedules[0].launches[contest.pass].task,
                 bed.copy_us(problem, 1, /*waits=*/false),
                 {}};
  bed.fill_spectrum(problem);
  time(contest.schedules[0], standard);
  for (const Schedule& schedule : contest.schedules) {
    const double us = time(schedule, candidate);
    const double error = client::compare(result(candidate), result(standard)).relative_l2();
    const Launch& launch = schedule.launches[contest.pass];
    const Footprint footprint = current_device().load({launch.kernel}).front()->footprint();
    pass.timings.push_back({launch.shape, us, error <= tolerance, footprint});
  }
  return pass;
}

}  // namespace

client::SuiteEntry as_tuned(client::SuiteEntry entry) {
  client::Case& problem = entry.problem;
  if (problem.extended) {
    require(!problem.in_place && problem.format != client::Format::bf16, Fault::unsupported,
            "cannot tune in place or in bfloat16: ", entry.line);
  } else {
    problem.in_place = false;
    problem = resolved(problem);
    entry.line = to_line(problem);
  }
  problem.misalign = false;
  client::problem_of(problem);  // refuses a bad layout before any time is spent
  return entry;
}

std::vector<TimedPass> time_shapes(const std::vector<client::SuiteEntry>& suite, size_t most_shapes) {
  const std::vector<Contest> contests = plan_contests(suite, most_shapes);
  // Louder noise in the gaps of an output would drown the errors of its elements.
  bench::TimingBed bed(/*trials=*/7, /*noise=*/1);
  std::vector<const KernelSpec*> kernels;
  for (const Contest& contest : contests) {
    for (const Schedule& schedule : contest.schedules) {
      kernels.push_back(&schedule.launches[contest.pass].kernel);
      for (const auto which : {bench::TimingBed::ours, bench::TimingBed::theirs})
        bed.reserve(contest.entry->problem, schedule.work_bytes, which);
    }
  }
  in_parallel("compiling", kernels.size(), [&](size_t i) { current_device().load({*kernels[i]}); });

  std::vector<TimedPass> results;
  for (const Contest& contest : contests) {
    results.push_back(time_contest(contest, bed));
    if (results.size() % 20 == 0) std::cerr << "timing " << results.size() << '/' << contests.size() << '\n';
  }
  return results;
}

}  // namespace wavefft::tune
