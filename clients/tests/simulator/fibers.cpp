#include "fibers.h"

#include <algorithm>
#include <boost/context/fiber.hpp>
#include <boost/context/protected_fixedsize_stack.hpp>
#include <cstdlib>
#include <cstring>
#include <memory>
#include <numeric>
#include <random>
#include <utility>
#include <vector>

#include "prelude.h"
#include "support/error.h"

namespace wavefft::test {
namespace {

namespace context = boost::context;

// Stacks with a guard page, kept for the next fiber. Sanitized frames are large, but only touched pages cost.
struct SpareStacks {
  context::protected_fixedsize_stack source{1 << 20};
  std::vector<context::stack_context> stacks;

  ~SpareStacks() {
    for (context::stack_context& stack : stacks) source.deallocate(stack);
  }
};
thread_local SpareStacks spare;

struct ReusedStack {
  static context::stack_context allocate() {
    if (spare.stacks.empty()) return spare.source.allocate();
    const context::stack_context stack = spare.stacks.back();
    spare.stacks.pop_back();
    return stack;
  }
  static void deallocate(context::stack_context& stack) { spare.stacks.push_back(stack); }
};

struct Thread {
  unsigned index = 0;
  int barriers = 0;
  bool spinning = false;
  context::fiber self, scheduler;
};

thread_local struct Running {
  Thread* thread = nullptr;
  void* shared = nullptr;
  int removed_barrier = -1;
  bool waits = true;
  const Prefetching* on_prefetch = nullptr;
} running;

struct Outcome {
  int barriers = 0;
  std::string error;
};

class Group {
 public:
  Group(uint32_t index, const Grid& grid, const std::function<void()>& body)
      : index_(index), threads_(grid.threads) {
    // Of exactly this size, so that AddressSanitizer sees an access just beyond it.
    void* shared = nullptr;
    require(posix_memalign(&shared, 16, grid.shared_bytes) == 0, Fault::memory, "no memory for a work-group");
    shared_.reset(std::memset(shared, 0xFF, grid.shared_bytes));
    for (Thread& thread : threads_) {
      thread.index = static_cast<unsigned>(ready_.size());
      thread.self = {std::allocator_arg, ReusedStack{}, [&thread, &body](context::fiber&& scheduler) {
                       thread.scheduler = std::move(scheduler);
                       body();
                       return std::move(thread.scheduler);
                     }};
      ready_.push_back(&thread);
    }
  }

  [[nodiscard]] bool finished() const { return ready_.empty(); }

  // Runs one thread to its next barrier or its end. Returns false if it stopped to wait for another
  // work-group.
  bool step(std::mt19937_64& random, Outcome& outcome) {
    std::swap(ready_[random() % ready_.size()], ready_.back());
    Thread& thread = *ready_.back();
    ready_.pop_back();
    threadIdx.x = thread.index;
    blockIdx.x = index_;
    running.thread = &thread;
    running.shared = shared_.get();
    thread.self = std::move(thread.self).resume();
    if (std::exchange(thread.spinning, false)) {
      ready_.push_back(&thread);
      return false;
    }
    if (thread.self) waiting_.push_back(&thread);
    outcome.barriers = std::max(outcome.barriers, thread.barriers);
    if (!ready_.empty()) return true;

    // The threads go on even after an error, since the sanitizers cannot follow an exception through a fiber.
    if (!waiting_.empty() && waiting_.size() != threads_.size() && outcome.error.empty()) {
      outcome.error = concat("only ", waiting_.size(), " of the ", threads_.size(), " threads of work-group ",
                             index_, " reached barrier ", waiting_.front()->barriers);
    }
    ready_.swap(waiting_);
    return true;
  }

 private:
  uint32_t index_;
  std::vector<Thread> threads_;
  std::vector<Thread*> ready_, waiting_;
  std::unique_ptr<void, void (*)(void*)> shared_{nullptr, std::free};
};

}  // namespace

int run_grid(const Grid& grid, const std::function<void()>& body) {
  running.removed_barrier = grid.removed_barrier;
  running.waits = grid.waits;
  running.on_prefetch = &grid.on_prefetch;
  constexpr int most_idle_steps = 100000;
  int idle_steps = 0;

  std::mt19937_64 random(grid.seed);
  std::vector<uint32_t> pending(grid.groups);
  std::iota(pending.begin(), pending.end(), 0);
  std::shuffle(pending.begin(), pending.end(), random);
  if (grid.starts_in_order) std::sort(pending.rbegin(), pending.rend());

  Outcome outcome;
  std::vector<std::unique_ptr<Group>> resident;
  while (!pending.empty() || !resident.empty()) {
    for (; !pending.empty() && resident.size() < grid.most_resident; pending.pop_back()) {
      resident.push_back(std::make_unique<Group>(pending.back(), grid, body));
    }
    // Bursts of uneven length let one work-group get whole barriers ahead of another. The oldest one
    // straggles, so that many later ones pass it.
    const bool oldest = resident.size() == 1 || random() % 32 == 0;
    const auto chosen =
        resident.begin() + (oldest ? 0 : 1 + static_cast<int>(random() % (resident.size() - 1)));
    Group& group = **chosen;
    for (auto burst = 1 + random() % (2 * grid.threads); burst > 0 && !group.finished(); --burst) {
      idle_steps = group.step(random, outcome) ? 0 : idle_steps + 1;
      if (idle_steps == most_idle_steps) {
        outcome.error = "deadlock: every work-group waits";
        running.waits = false;
      }
      if (idle_steps != 0) break;
    }
    if (group.finished()) resident.erase(chosen);
  }
  require(outcome.error.empty(), Fault::failure, outcome.error);
  return outcome.barriers;
}

}  // namespace wavefft::test

using wavefft::test::running;

__thread SimulatedIndex threadIdx, blockIdx;

void __syncthreads() {
  auto& thread = *running.thread;
  if (thread.barriers++ != running.removed_barrier) thread.scheduler = std::move(thread.scheduler).resume();
}

void* simulated_shared_memory() { return running.shared; }

void simulated_prefetch(const void* start, unsigned bytes) {
  if (*running.on_prefetch) (*running.on_prefetch)(static_cast<const char*>(start), bytes);
}

bool simulated_wait() {
  auto& thread = *running.thread;
  if (!running.waits) return false;
  thread.spinning = true;
  thread.scheduler = std::move(thread.scheduler).resume();
  return true;
}

// AddressSanitizer's substitute stacks belong to threads, not to fibers. Long traces would slow the planner's
// many allocations.
extern "C" const char* __asan_default_options() {
  return "detect_stack_use_after_return=0:malloc_context_size=3:quarantine_size_mb=16";
}
