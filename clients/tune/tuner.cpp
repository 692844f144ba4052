#include "tune/tuner.h"

#include <algorithm>
#include <atomic>
#include <iostream>
#include <mutex>
#include <set>

#include "bench/timing.h"
#include "common/device_memory.h"
#include "common/extended.h"
#include "common/problem_of.h"
#include "plan/plan.h"
#include "planner/planner.h"
#include "support/thread_pool.h"

namespace wavefft::tune {

namespace {

// The schedules that differ in one pass of one problem.
struct Contest {
  const Subject* subject;
  size_t pass;
  std::vector<Schedule> schedules;
};

template <class Work>
void in_parallel(const char* activity, size_t count, const Work& work) {
  std::atomic<size_t> next{0};
  std::mutex printing;
  run_on_threads(static_cast<int>(count), [&] {
    for (size_t i = 0; (i = next++) < count;) {
      work(i);
      const std::lock_guard lock(printing);
      if ((i + 1) % 100 == 0 || i + 1 == count) std::cerr << activity << ' ' << i + 1 << '/' << count << '\n';
    }
  });
}

std::vector<Contest> plan_contests(const std::vector<Subject>& suite, size_t most_shapes) {
  const Traits& traits = current_device().traits();
  std::vector<std::vector<std::vector<Schedule>>> variants(suite.size());
  in_parallel("planning", suite.size(),
              [&](size_t i) { variants[i] = tile_variants(suite[i].problem, traits, most_shapes); });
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

// Room for both planes of any side of any contest.
struct Buffers {
  explicit Buffers(size_t plane_bytes)
      : memory{client::allocate_on_device(plane_bytes), client::allocate_on_device(plane_bytes)},
        planes{memory[0].get(), memory[1].get()} {}

  std::array<client::DeviceMemory, 2> memory;
  std::array<void*, 2> planes;
};

// Every scalar of one plane, or of two.
client::DeviceArray scalars(const Subject& subject, const std::array<void*, 2>& planes) {
  const int bytes = scalar_bytes(subject.problem.precision);
  const auto precision = bytes == 2   ? rocfft_precision_half
                         : bytes == 4 ? rocfft_precision_single
                                      : rocfft_precision_double;
  return {planes,
          precision,
          planes[1] != nullptr,
          {static_cast<int64_t>(subject.plane_bytes) / bytes, 1, 1, 1},
          {1}};
}

class Arena {
 public:
  Arena(size_t plane_bytes, size_t work_bytes)
      : in_(plane_bytes),
        out_(plane_bytes),
        expected_(plane_bytes),
        spectrum_(client::allocate_on_device(plane_bytes)),
        work_(client::allocate_on_device(work_bytes)) {}

  TimedPass hold(const Contest& contest) {
    constexpr int trials = 7;
    const Subject& subject = *contest.subject;
    const Problem& problem = subject.problem;
    const auto copy = [&] {
      bench::enqueue_copy(out_.planes[0], in_.planes[0], subject.moved_bytes / 4096 * 4096);
    };
    TimedPass result{subject.line,
                     contest.schedules[0].launches[contest.pass].task,
                     bench::median(bench::time_on_device({copy}, trials)),
                     {}};
    const auto operands = [&](const Buffers& out) {
      return Operands{in_.planes, out.planes, work_.get(), spectrum_.get(), {}, {}, {}};
    };
    for (const auto& planes : {in_.planes, expected_.planes, {spectrum_.get()}})
      client::fill(scalars(subject, planes), {});
    Plan(contest.schedules[0], current_device()).execute(operands(expected_));
    const int scalar = scalar_bytes(problem.precision);
    const double tolerance = problem.kind == Kind::copy ? 0 : scalar == 2 ? 2e-3 : scalar == 4 ? 2e-6 : 4e-15;
    for (const Schedule& schedule : contest.schedules) {
      const Plan plan(schedule, current_device());
      // The gaps then match, and a kernel that writes nothing is not taken for right.
      client::fill(scalars(subject, out_.planes), {});
      const double us = bench::median(bench::time_on_device({[&] { plan.execute(operands(out_)); }}, trials));
      const double error =
          client::compare(scalars(subject, out_.planes), scalars(subject, expected_.planes)).relative_l2();
      const Launch& launch = schedule.launches[contest.pass];
      const Footprint footprint = current_device().load({launch.kernel}).front()->footprint();
      result.timings.push_back({launch.shape, us, error <= tolerance, footprint});
    }
    return result;
  }

 private:
  Buffers in_, out_, expected_;
  client::DeviceMemory spectrum_, work_;
};

}  // namespace

Subject subject_of(client::Transform transform) {
  transform.in_place = false;
  const client::Array in = client::input_array(transform), out = client::output_array(transform);
  return {client::to_line(transform), client::problem_of(transform),
          std::max({in.bytes(0), in.bytes(in.planes() - 1), out.bytes(0), out.bytes(out.planes() - 1)}),
          (in.bytes() * in.planes() + out.bytes() * out.planes()) / 2};
}

Subject subject_of(const std::string& extended_line) {
  const client::Extended extended = client::parse_extended(extended_line);
  Subject subject{extended_line, client::problem_of(extended), 0, 0};
  for (const client::Role role : {client::input, client::output, client::spectrum}) {
    const auto [lowest, end] = extended.reach(role);
    require(lowest == 0 && !extended.in_place && extended.format != client::Format::bf16, Fault::unsupported,
            "cannot tune in place, in bfloat16 or with negative strides: ", extended_line);
    subject.plane_bytes = std::max<size_t>(subject.plane_bytes, end);
    if (role != client::spectrum) subject.moved_bytes += end * extended.planes(role) / 2;
  }
  return subject;
}

std::vector<TimedPass> time_shapes(const std::vector<Subject>& suite, size_t most_shapes) {
  const std::vector<Contest> contests = plan_contests(suite, most_shapes);
  std::vector<const KernelSpec*> kernels;
  size_t plane_bytes = 0;
  size_t work_bytes = 0;
  for (const Contest& contest : contests) {
    plane_bytes = std::max({plane_bytes, contest.subject->plane_bytes, contest.subject->moved_bytes});
    work_bytes = std::max(work_bytes, contest.schedules[0].work_bytes);
    for (const Schedule& schedule : contest.schedules)
      kernels.push_back(&schedule.launches[contest.pass].kernel);
  }
  in_parallel("compiling", kernels.size(), [&](size_t i) { current_device().load({*kernels[i]}); });

  Arena arena(plane_bytes, work_bytes);
  std::vector<TimedPass> results;
  for (const Contest& contest : contests) {
    results.push_back(arena.hold(contest));
    if (results.size() % 20 == 0) std::cerr << "timing " << results.size() << '/' << contests.size() << '\n';
  }
  return results;
}

}  // namespace wavefft::tune
