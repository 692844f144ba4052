#include "tune/tuner.h"

#include <algorithm>
#include <atomic>
#include <iostream>
#include <mutex>
#include <set>

#include "bench/timing.h"
#include "common/device_memory.h"
#include "common/problem_of.h"
#include "plan/plan.h"
#include "planner/planner.h"
#include "runtime/thread_pool.h"

namespace wavefft::tune {

namespace {

using client::Array;
using client::Transform;

// The schedules that differ in one pass of one problem.
struct Contest {
  Transform transform;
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

std::vector<Contest> plan_contests(const std::vector<client::SuiteEntry>& suite, size_t most_shapes) {
  const Traits& traits = current_device().traits();
  std::vector<Transform> transforms;
  for (const client::SuiteEntry& entry : suite) transforms.emplace_back(entry.transform).in_place = false;
  std::vector<std::vector<std::vector<Schedule>>> variants(suite.size());
  in_parallel("planning", suite.size(),
              [&](size_t i) { variants[i] = tile_variants(problem_of(transforms[i]), traits, most_shapes); });
  std::vector<Contest> contests;
  std::set<std::string> tasks;
  for (size_t i = 0; i < suite.size(); ++i) {
    for (size_t pass = 0; pass < variants[i].size(); ++pass) {
      if (!tasks.insert(variants[i][pass][0].launches[pass].task).second) continue;
      contests.push_back({transforms[i], pass, std::move(variants[i][pass])});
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

class Arena {
 public:
  Arena(size_t plane_bytes, size_t work_bytes)
      : in_(plane_bytes),
        out_(plane_bytes),
        expected_(plane_bytes),
        work_(client::allocate_on_device(work_bytes)) {}

  TimedPass hold(const Contest& contest) {
    constexpr int trials = 7;
    const Transform& transform = contest.transform;
    const Array in = client::input_array(transform);
    const Array out = client::output_array(transform);
    const size_t bytes = (in.bytes() * in.planes() + out.bytes() * out.planes()) / 2 / in.planes();
    const auto copy = [&] {
      for (size_t plane = 0; plane < in.planes(); ++plane) {
        bench::enqueue_copy(out_.planes.at(plane), in_.planes.at(plane), bytes / 4096 * 4096);
      }
    };
    TimedPass result{client::to_line(transform),
                     contest.schedules[0].launches[contest.pass].task,
                     bench::median(bench::time_on_device({copy}, trials)),
                     {}};
    client::fill(client::device_array(in, in_.planes), client::random_input(transform));
    Plan(contest.schedules[0], current_device())
        .execute({in_.planes, expected_.planes, work_.get(), {}, {}, {}});
    const double tolerance = transform.is_transpose() ? 0
                             : in.scalar_bytes == 2   ? 2e-3
                             : in.scalar_bytes == 4   ? 2e-6
                                                      : 4e-15;
    const client::DeviceArray actual = client::device_array(out, out_.planes);
    for (const Schedule& schedule : contest.schedules) {
      const Plan plan(schedule, current_device());
      copy();  // so that a kernel that writes nothing is not taken for right
      const auto run = [&] { plan.execute({in_.planes, out_.planes, work_.get(), {}, {}, {}}); };
      const double us = bench::median(bench::time_on_device({run}, trials));
      const double error = client::compare(actual, client::device_array(out, expected_.planes)).relative_l2();
      const Launch& launch = schedule.launches[contest.pass];
      const Footprint footprint = current_device().load({launch.kernel}).front()->footprint();
      result.timings.push_back({launch.shape, us, error <= tolerance, footprint});
    }
    return result;
  }

 private:
  Buffers in_, out_, expected_;
  client::DeviceMemory work_;
};

}  // namespace

std::vector<TimedPass> time_shapes(const std::vector<client::SuiteEntry>& suite, size_t most_shapes) {
  const std::vector<Contest> contests = plan_contests(suite, most_shapes);
  std::vector<const KernelSpec*> kernels;
  size_t plane_bytes = 0;
  size_t work_bytes = 0;
  for (const Contest& contest : contests) {
    for (const Array& array :
         {client::input_array(contest.transform), client::output_array(contest.transform)}) {
      plane_bytes = std::max({plane_bytes, array.bytes(0) * array.planes(), array.bytes(array.planes() - 1)});
    }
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
