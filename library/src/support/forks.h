// A forked child has only the thread that forked. So a lock that another thread held is never released there.
#pragma once

#include <atomic>
#include <memory>
#include <mutex>

namespace wavefft {

// How many forks lie between the process that loaded the library and this one.
unsigned fork_depth();

// The one object of its type, which is never destroyed. A child abandons its parent's, and starts afresh.
template <class T>
T& of_this_process() {
  struct Owned {
    unsigned depth = fork_depth();
    T object{};
  };
  static std::atomic<Owned*> current{nullptr};
  Owned* known = current;
  if (known != nullptr && known->depth == fork_depth()) return known->object;
  auto fresh = std::make_unique<Owned>();
  return current.compare_exchange_strong(known, fresh.get()) ? fresh.release()->object : known->object;
}

// For what a child must inherit. A fork waits until these are free, so no other lock may be taken within one.
enum class Inherited { store, logs, pinned };
std::mutex& mutex_of(Inherited what);

}  // namespace wavefft
