#include "support/forks.h"

#include <pthread.h>

#include <array>

namespace wavefft {
namespace {

std::atomic<unsigned> depth{0};
std::array<std::mutex, 3> mutexes;

void lock_all() {
  for (std::mutex& mutex : mutexes) mutex.lock();
}

void unlock_all() {
  for (std::mutex& mutex : mutexes) mutex.unlock();
}

[[gnu::constructor]] void watch_forks() {
  pthread_atfork(lock_all, unlock_all, [] {
    ++depth;
    unlock_all();
  });
}

}  // namespace

unsigned fork_depth() { return depth; }

std::mutex& mutex_of(Inherited what) { return mutexes.at(static_cast<size_t>(what)); }

}  // namespace wavefft
