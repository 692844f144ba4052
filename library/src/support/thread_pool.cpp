#include "support/thread_pool.h"

#include <pthread.h>

#include <algorithm>
#include <atomic>
#include <chrono>
#include <condition_variable>
#include <csignal>
#include <exception>
#include <list>
#include <mutex>
#include <thread>

#include "support/forks.h"

namespace wavefft {
namespace {

class ThreadPool {
 public:
  void run(int helpers, const std::function<void()>& work) {
    Job job{work, helpers};
    std::unique_lock lock(mutex_);
    grow(helpers);
    open_.push_back(&job);
    ++changes_;
    for (int i = 0; i < helpers; ++i) opened_.notify_one();
    take_part(job, lock);
    wait(job.left, lock, [&] { return job.running == 0; });
    if (job.error) std::rethrow_exception(job.error);
  }

 private:
  struct Job {
    const std::function<void()>& work;
    int vacancies;
    int running = 0;
    std::exception_ptr error{};
    std::condition_variable left{};
  };

  // Waking a thread takes as long as one of the planner's jobs, and those come in quick succession. So a
  // thread polls for a moment before it sleeps, and gives way to any other that wants its processor.
  template <class Test>
  void wait(std::condition_variable& changed, std::unique_lock<std::mutex>& lock, const Test& is_over) {
    using Clock = std::chrono::steady_clock;
    const Clock::time_point end = Clock::now() + std::chrono::microseconds(400);
    while (!is_over() && Clock::now() < end) {
      const unsigned seen = changes_;
      lock.unlock();
      while (changes_ == seen && Clock::now() < end) std::this_thread::yield();
      while (!lock.try_lock()) std::this_thread::yield();
    }
    changed.wait(lock, is_over);
  }

  void take_part(Job& job, std::unique_lock<std::mutex>& lock) {
    ++job.running;
    lock.unlock();
    std::exception_ptr error;
    try {
      job.work();
    } catch (...) {
      error = std::current_exception();
    }
    lock.lock();
    if (!job.error) job.error = std::move(error);
    open_.remove(&job);  // once a call has returned, nothing is left to share out
    if (--job.running != 0) return;
    ++changes_;
    job.left.notify_one();
  }

  [[noreturn]] void serve() {
    std::unique_lock lock(mutex_);
    for (;;) {
      wait(opened_, lock, [&] { return !open_.empty(); });
      Job& job = *open_.front();
      if (--job.vacancies == 0) open_.pop_front();
      take_part(job, lock);
    }
  }

  void grow(int size) {
    // If the system allows no more threads, those that exist do the work.
    while (size_ < size && start_own_thread([this] { serve(); })) ++size_;
  }

  std::mutex mutex_;
  std::condition_variable opened_;
  std::list<Job*> open_;
  std::atomic<unsigned> changes_{0};  // counts the jobs that have opened or ended
  int size_ = 0;
};

}  // namespace

bool start_own_thread(std::function<void()> work) {
  // It inherits the mask, and so is never open to a signal.
  sigset_t blocked, before;
  sigfillset(&blocked);
  for (const int own : {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGPROF}) sigdelset(&blocked, own);
  pthread_sigmask(SIG_BLOCK, &blocked, &before);
  bool started = true;
  try {
    std::thread(std::move(work)).detach();
  } catch (const std::exception&) {
    started = false;
  }
  pthread_sigmask(SIG_SETMASK, &before, nullptr);
  return started;
}

void run_on_threads(int threads, const std::function<void()>& work) {
  if (threads > 1) threads = std::min(threads, usable_processors());
  if (threads > 1) {
    of_this_process<ThreadPool>().run(threads - 1, work);
  } else {
    work();
  }
}

void for_each_on_threads(size_t count, const std::function<void(size_t)>& work) {
  std::atomic<size_t> next{0};
  run_on_threads(static_cast<int>(std::min<size_t>(count, INT32_MAX)), [&] {
    for (size_t i = 0; (i = next++) < count;) work(i);
  });
}

}  // namespace wavefft
