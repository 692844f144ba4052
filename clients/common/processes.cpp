#include "common/processes.h"

#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include <atomic>
#include <iostream>
#include <stdexcept>

namespace wavefft::client {

size_t in_processes(int processes, size_t count, const std::function<size_t(size_t)>& work) {
  struct Shared {
    std::atomic<size_t> next{0}, failures{0};
  };
  void* const memory =
      mmap(nullptr, sizeof(Shared), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  if (memory == MAP_FAILED) throw std::runtime_error("cannot map shared memory");
  Shared& shared = *new (memory) Shared;
  for (size_t started = 0; started < std::min<size_t>(processes, count); ++started) {
    const pid_t child = fork();
    if (child < 0 && started == 0) throw std::runtime_error("cannot start a process");
    if (child != 0) continue;
    for (size_t i = 0; (i = shared.next++) < count;) shared.failures += work(i);
    _exit(0);
  }
  for (int status = 0; wait(&status) > 0;) {
    if (status == 0) continue;
    ++shared.failures;
    std::cout << "FAILED: a process crashed" << std::endl;
  }
  const size_t failures = shared.failures;
  munmap(memory, sizeof(Shared));
  return failures;
}

}  // namespace wavefft::client
