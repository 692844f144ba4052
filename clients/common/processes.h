#pragma once

#include <cstddef>
#include <cstdlib>
#include <functional>

namespace wavefft::client {

// Shares work(0) ... work(count - 1) among child processes, since hipRTC compiles one program at a time in
// each. The caller must not have used the GPU. Returns the sum of the failures that `work` returns, and one
// for each process that crashed.
size_t in_processes(int processes, size_t count, const std::function<size_t(size_t)>& work);

// ROCm 7 would keep a second copy of every kernel in the home folder, up to 30 GB. The user's own setting
// stands.
inline void turn_off_compilers_cache() { setenv("AMD_COMGR_CACHE", "0", 0); }

}  // namespace wavefft::client
