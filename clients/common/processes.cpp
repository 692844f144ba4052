#include "common/processes.h"

#include <sys/wait.h>
#include <unistd.h>

#include <atomic>
#include <iostream>
#include <stdexcept>

namespace wavefft::client {

size_t in_processes(int processes, size_t count, const std::function<size_t(size_t)>& work) {
  const auto counters = share_with_children<std::atomic<size_t>>(2);
  std::atomic<size_t>&next = counters[0], &failures = counters[1];
  for (size_t started = 0; started < std::min<size_t>(processes, count); ++started) {
    const pid_t child = fork();
    if (child < 0 && started == 0) throw std::runtime_error("cannot start a process");
    if (child != 0) continue;
    for (size_t i = 0; (i = next++) < count;) failures += work(i);
    _exit(0);
  }
  for (int status = 0; wait(&status) > 0;) {
    if (status == 0) continue;
    ++failures;
    std::cout << "FAILED: a process crashed" << std::endl;
  }
  return failures;
}

}  // namespace wavefft::client
