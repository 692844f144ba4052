#include "engine/changeover.h"

#include <algorithm>
#include <cstdlib>
#include <set>

#include "support/digest.h"
#include "support/environment.h"
#include "support/forks.h"
#include "support/thread_pool.h"

namespace wavefft {

namespace {

std::atomic<void (*)(const std::string&)> failure_report{nullptr};

}  // namespace

// A few threads, each of which hands one plan's kernels to another process, waits, and loads them.
class Background {
 public:
  // It is made after the GPU's runtime has started, and so hears of the exit before that does.
  Background() {
    static_cast<void>(std::atexit([] { of_this_process<Background>().stop(); }));
  }

  void add(std::shared_ptr<Changeover> wanted) {
    const std::lock_guard lock(mutex_);
    if (is_stopped_) return;
    // A program that makes the same plan again and again has one entry, with all that was lost.
    erase_if(queue_, [&](const std::shared_ptr<Changeover>& earlier) {
      const bool is_same = earlier->is_detached_ && earlier->digest_ == wanted->digest_;
      if (is_same) wanted->executions_ += earlier->executions_;
      return is_same;
    });
    queue_.push_back(std::move(wanted));
    // Most processors are left to the program.
    const auto most = static_cast<size_t>(std::clamp(usable_processors() / 4, 1, 4));
    if (threads_ < std::min(most, queue_.size() + waiting_ + active_) &&
        start_own_thread([this] { serve(); }))
      ++threads_;
    changed_.notify_all();
  }

 private:
  [[noreturn]] void serve() {
    std::unique_lock lock(mutex_);
    for (;;) {
      changed_.wait(lock, [&] { return !queue_.empty() && !is_stopped_; });
      const auto most_lost = std::max_element(queue_.begin(), queue_.end(), [](const auto& a, const auto& b) {
        return a->lost_clocks() < b->lost_clocks();
      });
      const std::shared_ptr<Changeover> next = std::move(*most_lost);
      queue_.erase(most_lost);
      serve(*next, lock);
    }
  }

  void serve(Changeover& wanted, std::unique_lock<std::mutex>& lock) {
    bool succeeds = failed_.count(wanted.digest_) == 0;
    // Does a stage with the lock released, and counts this thread as being in it.
    const auto stage = [&](size_t& count, const auto& work) {
      ++count;
      changed_.notify_all();
      lock.unlock();
      try {
        work();
      } catch (const std::exception& error) {
        succeeds = false;
        if (auto* const report = failure_report.load()) report(error.what());
        wanted.finish(false);
      }
      lock.lock();
      --count;
      changed_.notify_all();
    };
    std::function<void()> await_kernels;
    stage(active_, [&] {
      freeze_variables(std::move(wanted.variables_));
      if (succeeds && !wanted.device_.has_at_hand(wanted.specs_))
        await_kernels = wanted.device_.compile_aside(wanted.specs_);
    });
    if (await_kernels) stage(waiting_, await_kernels);
    if (!succeeds) failed_.insert(wanted.digest_);
    if (!is_stopping_) stage(active_, [&] { wanted.finish(succeeds); });
  }

  // No thread may be inside the GPU's runtime when that shuts down. A short program also gets the moment that
  // it takes to hand a compile over, so that its next run finds the kernels.
  void stop() {
    std::unique_lock lock(mutex_);
    is_stopping_ = true;
    changed_.wait_for(lock, std::chrono::milliseconds(30),
                      [&] { return queue_.empty() || waiting_ == threads_; });
    is_stopped_ = true;
    changed_.wait_for(lock, std::chrono::seconds(5), [&] { return active_ == 0; });
  }

  std::mutex mutex_;
  std::condition_variable changed_;
  std::vector<std::shared_ptr<Changeover>> queue_;
  std::set<uint64_t> failed_;
  size_t threads_ = 0, active_ = 0, waiting_ = 0;  // a thread that waits for a compile is not active
  bool is_stopping_ = false, is_stopped_ = false;
};

Changeover::Changeover(Plan& plan, const Schedule& schedule, Device& device, uint64_t executions)
    : device_(device),
      generation_(device.generation()),
      fork_depth_(fork_depth()),
      clocks_(schedule.cost),
      enough_executions_(executions),
      plan_(&plan),
      launches_(schedule.launches) {
  std::set<std::string> seen;
  std::string all;
  for (const Launch& launch : launches_) {
    if (!seen.insert(launch.kernel.template_id).second) continue;
    specs_.push_back({launch.kernel.template_id, launch.kernel.threads, launch.kernel.shared_bytes, nullptr});
    all += launch.kernel.template_id;
  }
  digest_ = digest(all);
}

void Changeover::count_execution() {
  if (++executions_ >= enough_executions_ && !is_started_) start();
}

void Changeover::start() {
  if (is_started_.exchange(true) || fork_depth() != fork_depth_) return;
  variables_ = all_variables();
  of_this_process<Background>().add(shared_from_this());
}

void Changeover::wait_until(std::chrono::steady_clock::time_point deadline) {
  std::unique_lock lock(mutex_);
  finished_.wait_until(lock, deadline, [&] { return plan_ == nullptr; });
}

void Changeover::detach() {
  if (fork_depth() != fork_depth_) return;
  is_detached_ = true;
  finish(false);
}

void Changeover::finish(bool changes_over) {
  const std::lock_guard lock(mutex_);
  std::vector<Launch> launches = std::move(launches_);
  Plan* const plan = std::exchange(plan_, nullptr);
  finished_.notify_all();
  if (plan != nullptr && changes_over && device_.generation() == generation_)
    plan->change_over(std::move(launches));
}

void on_background_failure(void (*report)(const std::string&)) { failure_report = report; }

}  // namespace wavefft
