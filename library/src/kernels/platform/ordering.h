// Order between work-groups, and between kernels.
#pragma once

#include "kernels/platform/memory.h"

namespace wavefft::kernels {

// On Hopper the runtime lets a short kernel start before the one ahead of it in the stream has ended, which
// hides the time of a launch. So every kernel begins here.
WAVEFFT_INLINE void await_earlier_kernels() {
#if defined(__CUDACC_RTC__) && __CUDA_ARCH__ >= 900
  asm volatile("griddepcontrol.wait;" ::: "memory");
  asm volatile("griddepcontrol.launch_dependents;");
#endif
}

#if defined(WAVEFFT_GPU_CODE) || defined(WAVEFFT_SIMULATOR)
// A barrier that need order only the accesses to shared memory. On a Radeon, a full one also invalidates the
// first-level cache.
WAVEFFT_INLINE void shared_memory_barrier() {
#if defined(__HIPCC_RTC__) && !defined(WAVEFFT_CDNA) && __clang_major__ >= 19
  __builtin_amdgcn_fence(3 /* release */, "workgroup", "local");
  __builtin_amdgcn_s_barrier();
  __builtin_amdgcn_fence(2 /* acquire */, "workgroup", "local");
#else
  __syncthreads();
#endif
}
#endif

// A counter may wrap around.
WAVEFFT_INLINE bool has_reached(u32 seen, u32 count) { return static_cast<int>(seen - count) >= 0; }

// Counters that the work-groups of one launch share.
// - `take_next`, `peek` and `replace` order no other access. `replace` stores only if it finds what is
// expected.
// - What a thread stored before its `finish_stores` is visible to a work-group whose `wait_for` counted a
//   `signal` that came after that and a barrier. `signal_and_count` is both, and returns the earlier count.
// - `pause` goes between polls. It returns false only in a test that takes the waiting away.
#if defined(__CUDACC_RTC__)
WAVEFFT_INLINE void finish_stores() {}

WAVEFFT_INLINE u32 take_next(u32* counter) { return atomicAdd(counter, 1); }

WAVEFFT_INLINE u32 peek(const u32* counter) {
  u32 seen;
  asm volatile("ld.relaxed.gpu.global.u32 %0, [%1];" : "=r"(seen) : "l"(counter) : "memory");
  return seen;
}

WAVEFFT_INLINE void replace(u32* counter, u32 expected, u32 value) { atomicCAS(counter, expected, value); }

WAVEFFT_INLINE bool pause() {
  __nanosleep(100);
  return true;
}

WAVEFFT_INLINE u32 signal_and_count(u32* counter) {
  u32 before;
  asm volatile("atom.acq_rel.gpu.global.add.u32 %0, [%1], 1;" : "=r"(before) : "l"(counter) : "memory");
  return before;
}

WAVEFFT_INLINE void signal(u32* counter) {
  asm volatile("red.release.gpu.global.add.u32 [%0], 1;" ::"l"(counter) : "memory");
}

WAVEFFT_INLINE void wait_for(const u32* counter, u32 count) {
  for (u32 seen;; pause()) {
    asm volatile("ld.acquire.gpu.global.u32 %0, [%1];" : "=r"(seen) : "l"(counter) : "memory");
    if (has_reached(seen, count)) return;
  }
}

WAVEFFT_INLINE u32 same_in_wave(u32 value) { return __shfl_sync(~0U, value, 0); }
#elif defined(__HIPCC_RTC__)
// The values of __ATOMIC_* and __HIP_MEMORY_SCOPE_AGENT, which not every hipRTC defines.
constexpr int relaxed = 0, acquire = 2, release = 3, whole_device = 4;

// A barrier does not wait for a wave's stores, and the signal's release waits only for those of its own wave.
WAVEFFT_INLINE void finish_stores() {
#ifdef WAVEFFT_CDNA
  asm volatile("s_waitcnt vmcnt(0)" ::: "memory");  // a fence would have every wave write the cache back
#else
  __builtin_amdgcn_fence(release, "agent");
#endif
}

WAVEFFT_INLINE u32 take_next(u32* counter) {
  return __hip_atomic_fetch_add(in_device_memory(counter), 1, relaxed, whole_device);
}

WAVEFFT_INLINE u32 peek(const u32* counter) {
  return __hip_atomic_load(in_device_memory(counter), relaxed, whole_device);
}

WAVEFFT_INLINE void replace(u32* counter, u32 expected, u32 value) {
  __hip_atomic_compare_exchange_strong(in_device_memory(counter), &expected, value, relaxed, relaxed,
                                       whole_device);
}

WAVEFFT_INLINE bool pause() {
  __builtin_amdgcn_s_sleep(2);
  return true;
}

// A release waits for its write-back of the cache, but the compiler drops that wait if no access is pending.
WAVEFFT_INLINE void publish_stores() {
  __builtin_amdgcn_fence(release, "agent");
#ifdef WAVEFFT_CDNA
  finish_stores();
#endif
}

WAVEFFT_INLINE u32 signal_and_count(u32* counter) {
  publish_stores();
  return __hip_atomic_fetch_add(in_device_memory(counter), 1, acquire, whole_device);
}

WAVEFFT_INLINE void signal(u32* counter) {
  publish_stores();
  take_next(counter);
}

WAVEFFT_INLINE void wait_for(const u32* counter, u32 count) {
  while (!has_reached(__hip_atomic_load(in_device_memory(counter), acquire, whole_device), count)) pause();
}

WAVEFFT_INLINE u32 same_in_wave(u32 value) { return __builtin_amdgcn_readfirstlane(value); }
#else
inline void finish_stores() {}

// NOLINTBEGIN(readability-non-const-parameter): the built-ins write through it
inline u32 take_next(u32* counter) { return __atomic_fetch_add(counter, 1, __ATOMIC_RELAXED); }

inline void replace(u32* counter, u32 expected, u32 value) {
  __atomic_compare_exchange_n(counter, &expected, value, false, __ATOMIC_RELAXED, __ATOMIC_RELAXED);
}

inline u32 signal_and_count(u32* counter) { return __atomic_fetch_add(counter, 1, __ATOMIC_ACQ_REL); }

inline void signal(u32* counter) { __atomic_fetch_add(counter, 1, __ATOMIC_RELEASE); }
// NOLINTEND(readability-non-const-parameter)

inline u32 peek(const u32* counter) { return __atomic_load_n(counter, __ATOMIC_RELAXED); }

inline bool pause() {
#ifdef WAVEFFT_SIMULATOR
  return simulated_wait();
#else
  return true;
#endif
}

inline void wait_for(const u32* counter, u32 count) {
  while (!has_reached(__atomic_load_n(counter, __ATOMIC_ACQUIRE), count) && pause()) {
  }
}

inline u32 same_in_wave(u32 value) { return value; }
#endif

}  // namespace wavefft::kernels
