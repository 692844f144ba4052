#pragma once

#include <sched.h>
#include <cstddef>

#include <functional>
#include <thread>

namespace wavefft {

// The number of processors that the calling thread may run on.
inline int usable_processors() {
  cpu_set_t mask;
  if (sched_getaffinity(0, sizeof mask, &mask) == 0) return CPU_COUNT(&mask);
  return std::max(1, static_cast<int>(std::thread::hardware_concurrency()));
}

// Starts a thread that is never joined, and that leaves signals to the program's. Returns whether it could.
bool start_own_thread(std::function<void()> work);

// Calls `work` on this thread, and at the same time on as many of up to `threads - 1` pool threads as are
// free. So the calls must share out the job among themselves, and one call alone must finish it. Returns when
// all have, and rethrows the first exception. Pool threads start when first needed, also after a fork.
void run_on_threads(int threads, const std::function<void()>& work);
// Calls `work` with each index below `count`, on as many threads as are free.
void for_each_on_threads(size_t count, const std::function<void(size_t)>& work);

}  // namespace wavefft
