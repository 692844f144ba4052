#include "cases/checker/tasks.h"

#include <unistd.h>

#include <algorithm>
#include <condition_variable>
#include <mutex>
#include <thread>

#include "support/thread_pool.h"

namespace wavefft::client {
testing::AssertionResult run_all(std::vector<Task> tasks) {
  if (tasks.empty()) return testing::AssertionFailure() << "there are no cases";
  // The largest go first, so that none runs alone at the end, but together they keep within a third of
  // memory.
  sort_by(tasks, &Task::size);
  // A container may have far less than its machine, hence the cap.
  const size_t memory =
      std::min<size_t>(sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE) / 3, size_t{32} << 30);
  const size_t total = tasks.size();
  size_t in_use = 0;
  std::vector<std::string> failures;
  std::mutex mutex;
  std::condition_variable finished;

  const auto work = [&] {
    std::unique_lock lock(mutex);
    for (;;) {
      finished.wait(lock,
                    [&] { return tasks.empty() || in_use == 0 || in_use + tasks.back().bytes <= memory; });
      if (tasks.empty()) return;
      const Task task = std::move(tasks.back());
      tasks.pop_back();
      in_use += task.bytes;
      lock.unlock();
      const testing::AssertionResult result = task.run();
      lock.lock();
      in_use -= task.bytes;
      if (!result) failures.emplace_back(result.message());
      finished.notify_all();
    }
  };
  std::vector<std::thread> threads(usable_processors());
  for (std::thread& thread : threads) thread = std::thread(work);
  for (std::thread& thread : threads) thread.join();

  if (failures.empty()) return testing::AssertionSuccess();
  auto result = testing::AssertionFailure()
                << failures.size() << " of " << total << " cases failed. The smallest:";
  const size_t shown = std::min<size_t>(failures.size(), 12);
  std::for_each_n(failures.rbegin(), shown, [&](const std::string& failure) { result << "\n" << failure; });
  return result;
}

}  // namespace wavefft::client
