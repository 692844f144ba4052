#include "tools/tuner.h"

#include <iostream>
#include <set>

#include "bench/timing_bed.h"
#include "cases/problem_of.h"
#include "engine/engine.h"
#include "planner/planner.h"
#include "support/thread_pool.h"

namespace wavefft::tune {

namespace {

constexpr auto candidate = bench::TimingBed::ours, standard = bench::TimingBed::theirs;

std::string task_of(const Contest& contest) {
  return contest.pass ? contest.schedules[0].launches[*contest.pass].task : whole_plan;
}

std::vector<Contest> plan_contests(const std::vector<client::SuiteEntry>& suite, size_t most_shapes,
                                   size_t most_plans) {
  std::vector<std::vector<Contest>> of_problems(suite.size());
  for_each_on_threads(suite.size(), [&](size_t i) {
    of_problems[i] = contests_of(suite[i], current_device().traits(), most_shapes, most_plans);
  });
  std::vector<Contest> contests;
  std::set<std::string> tasks;
  for (std::vector<Contest>& of_problem : of_problems) {
    for (Contest& contest : of_problem) {
      if (!contest.pass || tasks.insert(task_of(contest)).second) contests.push_back(std::move(contest));
    }
  }
  return contests;
}

// Of the launches that differ: their shapes, and the most that any of their kernels takes.
Timing described(const Contest& contest, const Schedule& schedule) {
  Timing timing;
  timing.choices = schedule.choices;
  std::set<std::string> seen;  // sub-batches repeat them
  for (const Launch& launch :
       contest.pass ? std::vector{schedule.launches[*contest.pass]} : schedule.launches) {
    if (!seen.insert(launch.task + launch.shape).second) continue;
    timing.shape += (timing.shape.empty() ? "" : " then ") + launch.shape;
    const auto [registers, private_bytes] = current_device().load({launch.kernel}).front()->footprint();
    timing.footprint = {std::max(timing.footprint.registers, registers),
                        std::max(timing.footprint.private_bytes, private_bytes)};
  }
  return timing;
}

// Where a window drops entries that the output has room for. Plans of other passes leave other values there.
bool leaves_output_undefined(const client::Case& problem) {
  return any_of(problem.dimensions, [&](const client::Dimension& dimension) {
    const client::Window window = dimension.window(client::output);
    const size_t kept = window.first + window.last;
    return kept != 0 && kept < problem.stored(dimension, client::output);
  });
}

// Whether the bed's two results agree.
bool is_right(const client::Case& problem, const bench::TimingBed& bed) {
  // The gaps are compared too, so a stray write counts as an error. In place, they may be the input's.
  const auto result = [&](bench::TimingBed::Output which) {
    const bool has_scratch = problem.in_place && fits_device_array(problem);
    return (has_scratch ? client::device_array : bench::scalars_of)(problem, client::output,
                                                                    bed.buffers(problem, which).out);
  };
  const size_t scalar = std::min(problem.scalar_bytes(), problem.scalar_bytes(client::output));
  const double tolerance = problem.is_copy() ? 0 : scalar == 2 ? 2e-3 : scalar == 4 ? 2e-6 : 4e-15;
  // The weights have both signs, so an energy may be much smaller than its terms.
  constexpr double cancellation = 100;
  return client::compare(result(candidate), result(standard)).relative_l2() <= tolerance &&
         (!problem.has_energy ||
          client::compare(bed.energies(problem, candidate), bed.energies(problem, standard)).relative_l2() <=
              cancellation * tolerance);
}

TimedPass time_contest(const Contest& contest, bench::TimingBed& bed) {
  const client::Case& problem = contest.entry.problem;
  const auto time = [&](const Schedule& schedule, bench::TimingBed::Output which) {
    const auto executable = built(ScheduledProblem{problem_of(problem), &current_device(), schedule});
    const bench::Buffers buffers = bed.buffers(problem, which);
    execution_info info;
    client::set_arrays(problem, buffers.arrays, buffers.energies, info);
    Operands operands{buffers.in, buffers.out, buffers.work, {}, {}, {}, {}};
    operands.arrays = info.get()->arrays;
    return bench::median(bed.time(problem, which, [&] { executable->plan().execute(operands); }));
  };
  TimedPass pass{contest.entry.line, task_of(contest), bed.copy_us(problem, 1, /*waits=*/false), {}};
  bed.fill_arrays(problem);
  time(contest.schedules[0], standard);
  for (const Schedule& schedule : contest.schedules) {
    Timing& timing = pass.timings.emplace_back(described(contest, schedule));
    timing.us = time(schedule, candidate);
    timing.right = is_right(problem, bed);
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

std::vector<Contest> contests_of(const client::SuiteEntry& entry, const Traits& traits, size_t most_shapes,
                                 size_t most_plans) {
  std::vector<Contest> contests;
  if (most_shapes != 0) {
    const client::SuiteEntry tuned = as_tuned(entry);
    for (std::vector<Schedule>& variants : tile_variants(problem_of(tuned.problem), traits, most_shapes))
      contests.push_back({tuned, contests.size(), std::move(variants)});
  }
  if (most_plans != 0 && !leaves_output_undefined(entry.problem)) {
    std::vector<Schedule> plans = other_structures(problem_of(entry.problem), traits, most_plans);
    if (plans.size() > 1 && plans[0].choices.size() > 1)
      contests.push_back({entry, std::nullopt, std::move(plans)});
  }
  return contests;
}

void time_choices(const std::vector<client::SuiteEntry>& suite, size_t most_shapes, size_t most_plans,
                  const std::function<void(const std::vector<TimedPass>&)>& keep) {
  const std::vector<Contest> contests = plan_contests(suite, most_shapes, most_plans);
  // Louder noise in the gaps of an output would drown the errors of its elements.
  bench::TimingBed bed(/*trials=*/5, /*noise=*/1);
  const size_t kernels_at_once = size_t{12} * usable_processors();
  std::set<std::string> known;
  for (size_t first = 0, end = 0; first < contests.size(); first = end) {
    std::vector<const KernelSpec*> kernels;
    for (; end < contests.size() && kernels.size() < kernels_at_once; ++end) {
      for (const Schedule& schedule : contests[end].schedules) {
        for (const Launch& launch : schedule.launches) {
          if (known.insert(launch.kernel.text()).second) kernels.push_back(&launch.kernel);
        }
        for (const auto which : {candidate, standard})
          bed.reserve(contests[end].entry.problem, schedule.work_bytes, which);
      }
    }
    for_each_on_threads(kernels.size(), [&](size_t i) { current_device().load({*kernels[i]}); });
    std::vector<TimedPass> results;
    for (size_t i = first; i < end; ++i) results.push_back(time_contest(contests[i], bed));
    keep(results);
    std::cerr << "timed " << end << '/' << contests.size() << '\n';
  }
}

}  // namespace wavefft::tune
