#pragma once

#include <sys/mman.h>

#include <cerrno>
#include <cstddef>
#include <cstdlib>
#include <functional>
#include <memory>
#include <system_error>

namespace wavefft::client {

// Values that the processes forked later also see and change.
template <class T>
std::shared_ptr<T[]> share_with_children(size_t count) {
  void* const memory =
      mmap(nullptr, count * sizeof(T), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  if (memory == MAP_FAILED) throw std::system_error(errno, std::generic_category(), "mmap");
  std::uninitialized_value_construct_n(static_cast<T*>(memory), count);
  return {static_cast<T*>(memory), [count](T* done) { munmap(done, count * sizeof(T)); }};
}

// Shares work(0) ... work(count - 1) among child processes, since hipRTC compiles one program at a time in
// each. The caller must not have used the GPU. Returns the sum of the failures that `work` returns, and one
// for each process that crashed.
size_t in_processes(int processes, size_t count, const std::function<size_t(size_t)>& work);

// ROCm 7 would keep a second copy of every kernel in the home folder, up to 30 GB. The user's own setting
// stands.
inline void turn_off_compilers_cache() { setenv("AMD_COMGR_CACHE", "0", 0); }

}  // namespace wavefft::client
