#include "bench/supervisor.h"
#include "common/processes.h"

#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <cstring>
#include <iostream>

#include "bench/benchmark.h"
#include "bench/report.h"

namespace wavefft::bench {
namespace {

// Each new child plans again, so a build in which everything faults must not go on for long.
constexpr int max_children = 4;

struct Progress {
  ShortText device;
  size_t next = 0;
  bool measuring = false;  // if the child dies, problem `next` is to blame
};

void measure_remaining(const Options& options, Progress& progress, Result* results) {
  select_device(options.device);
  const char* device = nullptr;
  client::require_success(wavefft_get_device_name(&device));
  progress.device = device;
  const size_t count = options.problems.size();
  std::cerr << "Planning " << count - progress.next << " for " << device << '\n';
  Benchmark benchmark(options, progress.next);
  while (progress.next < count) {
    progress.measuring = true;
    const size_t index = progress.next;
    results[index] = benchmark.measure(index);
    std::cerr << '[' << index + 1 << '/' << count
              << "] " + progress_line(options.problems[index], results[index]) + '\n';
    std::cout.flush();
    progress.measuring = false;
    ++progress.next;
    if (results[index].status == Status::failed && !device_works()) std::_Exit(EXIT_SUCCESS);
  }
}

// Returns the child's wait status.
int run_child(const Options& options, Progress& progress, Result* results) {
  const pid_t child = fork();
  if (child < 0) throw std::runtime_error(std::string("fork: ") + std::strerror(errno));
  if (child == 0) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    try {
      measure_remaining(options, progress, results);
    } catch (const std::exception& error) {
      std::cerr << "wavefft-bench: " << error.what() << '\n';
      std::exit(EXIT_FAILURE);
    }
    std::exit(EXIT_SUCCESS);
  }
  int status = 0;
  if (waitpid(child, &status, 0) < 0)
    throw std::runtime_error(std::string("waitpid: ") + std::strerror(errno));
  return status;
}

}  // namespace

Report run_problems(const Options& options) {
  const size_t count = options.problems.size();
  const auto shared_progress = client::share_with_children<Progress>(1);
  const auto results = client::share_with_children<Result>(count);
  Progress& progress = shared_progress[0];
  bool clean = true;
  for (int child = 0; child < max_children && progress.next < count; ++child) {
    const int status = run_child(options, progress, results.get());
    if (status == 0) continue;
    clean = false;
    const std::string cause = WIFSIGNALED(status) ? strsignal(WTERMSIG(status))
                                                  : "exit status " + std::to_string(WEXITSTATUS(status));
    if (WIFSIGNALED(status)) std::cerr << "wavefft-bench: the measuring process died: " << cause << '\n';
    if (!progress.measuring) break;
    progress.measuring = false;
    results.get()[progress.next++].set(Status::failed, cause);
  }
  return {progress.device.str(), {results.get(), results.get() + count}, clean};
}

}  // namespace wavefft::bench
