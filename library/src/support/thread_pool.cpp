#include "support/thread_pool.h"

#include <pthread.h>

#include <algorithm>
#include <atomic>
#include <condition_variable>
#include <csignal>
#include <exception>
#include <list>
#include <memory>
#include <mutex>
#include <system_error>
#include <thread>

namespace wavefft {
namespace {

class ThreadPool {
 public:
  void run(int helpers, const std::function<void()>& work) {
    Job job{work, helpers};
    std::unique_lock lock(mutex_);
    grow(helpers);
    open_.push_back(&job);
    for (int i = 0; i < helpers; ++i) opened_.notify_one();
    take_part(job, lock);
    job.left.wait(lock, [&] { return job.running == 0; });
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
    if (--job.running == 0) job.left.notify_one();
  }

  [[noreturn]] void serve() {
    std::unique_lock lock(mutex_);
    for (;;) {
      opened_.wait(lock, [&] { return !open_.empty(); });
      Job& job = *open_.front();
      if (--job.vacancies == 0) open_.pop_front();
      take_part(job, lock);
    }
  }

  void grow(int size) {
    try {
      for (; size_ < size; ++size_) {
        std::thread([this] {
          leave_signals_to_the_program();
          serve();
        }).detach();
      }
    } catch (const std::system_error&) {
      return;  // the system allows no more threads, and those that exist do the work
    }
  }

  static void leave_signals_to_the_program() {
    sigset_t signals;
    sigfillset(&signals);
    for (const int own : {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGPROF}) sigdelset(&signals, own);
    pthread_sigmask(SIG_BLOCK, &signals, nullptr);
  }

  std::mutex mutex_;
  std::condition_variable opened_;
  std::list<Job*> open_;
  int size_ = 0;
};

// Never destroyed: its threads wait in it until the process ends. A forked child has none of those threads,
// and the mutex may be held, so it starts a pool of its own.
std::atomic<ThreadPool*> current_pool{nullptr};

ThreadPool& pool() {
  static std::once_flag watching;
  std::call_once(watching, [] { pthread_atfork(nullptr, nullptr, [] { current_pool = nullptr; }); });
  ThreadPool* existing = current_pool;
  if (existing != nullptr) return *existing;
  auto fresh = std::make_unique<ThreadPool>();
  return current_pool.compare_exchange_strong(existing, fresh.get()) ? *fresh.release() : *existing;
}

}  // namespace

void run_on_threads(int threads, const std::function<void()>& work) {
  if (threads > 1) threads = std::min(threads, usable_processors());
  if (threads > 1) {
    pool().run(threads - 1, work);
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
