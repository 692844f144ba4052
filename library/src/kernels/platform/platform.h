// All that differs between AMD, NVIDIA, the host and the simulator.
#pragma once

#if defined(__CUDACC_RTC__) || defined(__HIPCC_RTC__)
#define WAVEFFT_GPU_CODE
#define WAVEFFT_INLINE __device__ inline __attribute__((always_inline))
#define WAVEFFT_LAMBDA __attribute__((always_inline))
#define WAVEFFT_UNROLL _Pragma("unroll")
#define WAVEFFT_NO_UNROLL _Pragma("unroll 1")
#else
#define WAVEFFT_INLINE inline
#define WAVEFFT_LAMBDA
#define WAVEFFT_UNROLL
#define WAVEFFT_NO_UNROLL
#endif

// NVIDIA's compiler is also told how many work-groups should fit a compute unit, and trims registers to suit.
// AMD's is not, since it would spill to comply.
#ifdef __CUDACC_RTC__
#define WAVEFFT_BOUNDS(threads, resident) __launch_bounds__(threads, resident)
#define WAVEFFT_NOT_COPIED __grid_constant__
#else
#define WAVEFFT_BOUNDS(threads, resident) __launch_bounds__(threads)
#define WAVEFFT_NOT_COPIED
#endif

// AMD's data-centre GPUs, which have accumulation registers.
#if defined(__gfx908__) || defined(__gfx90a__) || defined(__gfx940__) || defined(__gfx941__) || \
    defined(__gfx942__) || defined(__gfx950__) || defined(__gfx9_4_generic__)
#define WAVEFFT_CDNA
#endif

// A loop that unrolls if its count has a bound that is a constant, which keeps the arrays that it indexes in
// registers. AMD's compiler does not unroll one that can end early.
#ifdef __HIPCC_RTC__
#define WAVEFFT_SKIP continue
#else
#define WAVEFFT_SKIP break
#endif
// NOLINTBEGIN(bugprone-macro-parentheses): `index` is declared
#define WAVEFFT_EACH(index, count)                      \
  WAVEFFT_UNROLL                                        \
  for (int index = 0; index < bound_of(count); ++index) \
    if (index >= (count))                               \
      WAVEFFT_SKIP;                                     \
    else
// NOLINTEND(bugprone-macro-parentheses)

namespace wavefft::kernels {

using u16 = unsigned short;
using u32 = unsigned;
using u64 = unsigned long long;
using i64 = long long;

#ifdef WAVEFFT_GPU_CODE
constexpr bool on_gpu = true;
#else
constexpr bool on_gpu = false;
#endif
#ifdef __HIPCC_RTC__
constexpr bool on_amd = true;
#else
constexpr bool on_amd = false;
#endif

template <int bound>
struct AtMost {
  int value;
  WAVEFFT_INLINE operator int() const { return value; }
};

template <class Count>
WAVEFFT_INLINE constexpr int bound_of(Count count) {
  return count;
}

template <int bound>
WAVEFFT_INLINE constexpr int bound_of(AtMost<bound> /*count*/) {
  return bound;
}

#ifdef __CUDACC_RTC__
struct Half {
  u16 bits;
  Half() = default;
  WAVEFFT_INLINE explicit Half(float value) { asm("cvt.rn.f16.f32 %0, %1;" : "=h"(bits) : "f"(value)); }
  WAVEFFT_INLINE operator float() const {
    float value;
    asm("cvt.f32.f16 %0, %1;" : "=f"(value) : "h"(bits));
    return value;
  }
};
#else
using Half = _Float16;
#endif

template <class To, class From>
WAVEFFT_INLINE To same_bits(From from) {
  static_assert(sizeof(To) == sizeof(From));
  union {
    From from;
    To to;
  } both{from};
  return both.to;
}

// The upper half of a float.
struct Bfloat {
  u16 bits;
  Bfloat() = default;
  WAVEFFT_INLINE explicit Bfloat(float value) {
    const auto all = same_bits<u32>(value);
    const bool is_nan = (all & 0x7FFFFFFF) > 0x7F800000;
    bits = static_cast<u16>((is_nan ? all | 0x400000 : all + 0x7FFF + (all >> 16 & 1)) >> 16);
  }
  WAVEFFT_INLINE operator float() const { return same_bits<float>(u32{bits} << 16); }
};

// A kernel's only parameter, where the launch left it. Indexed by a variable, it might otherwise be copied to
// scratch memory. On NVIDIA, WAVEFFT_NOT_COPIED sees to that.
template <class Arguments>
WAVEFFT_INLINE const Arguments& not_copied([[maybe_unused]] const Arguments& parameter) {
#ifdef __HIPCC_RTC__
  return *(const Arguments*)__builtin_amdgcn_kernarg_segment_ptr();
#else
  return parameter;
#endif
}

// Lets the compiler drop the bounds checks and divisions that a limit makes idle.
WAVEFFT_INLINE u32 known_below(u32 value, [[maybe_unused]] u32 limit) {
#ifdef WAVEFFT_GPU_CODE
  __builtin_assume(value < limit);
#endif
  return value;
}

// Hides where a value came from, so that what was derived from it earlier is not kept in registers.
WAVEFFT_INLINE u32 forget(u32 value) {
#if defined(__CUDACC_RTC__)
  value = __shfl_xor_sync(~0U, value, 0);  // ptxas would see through an empty asm
#elif defined(__HIPCC_RTC__)
  asm volatile("" : "+v"(value));
#endif
  return value;
}

// A work-group that calls through a pointer must have room for the registers below.
constexpr int most_calling_threads = 512;

// Before a call through a pointer. AMD's compiler sizes a kernel from its own module alone, but the function
// comes from another, and may use as many registers as a work-group of 1024 threads leaves to each.
WAVEFFT_INLINE void reserve_callee_registers() {
#if defined(__HIPCC_RTC__) && defined(WAVEFFT_CDNA)
  asm volatile("" ::: "v127", "a63", "s101");
#elif defined(__HIPCC_RTC__) && (defined(__GFX11__) || defined(__GFX12__))
  asm volatile("" ::: "v191");
#elif defined(__HIPCC_RTC__)
  asm volatile("" ::: "v127", "s101");
#endif
}

// Reads from a table. Nothing writes to tables while a kernel runs, so NVIDIA may use its read-only path.
template <class T>
WAVEFFT_INLINE T read_table(const void* table, i64 index) {
  const T* entry = static_cast<const T*>(table) + index;
#ifdef __CUDACC_RTC__
  if constexpr (sizeof(T) == 16) {
    const double2 pair = __ldg(reinterpret_cast<const double2*>(entry));
    return {pair.x, pair.y};
  } else if constexpr (sizeof(T) == 8) {
    const float2 pair = __ldg(reinterpret_cast<const float2*>(entry));
    return {pair.x, pair.y};
  } else {
    return __ldg(entry);
  }
#else
  return *entry;
#endif
}

// A hint to the caches.
enum class Caching {
  normal,
  streamed,    // the first to be evicted
  neighbours,  // what lies beside it will soon be read too
};

// Moves a pair of scalars in one instruction. A plain assignment may be split, when the compiler finds that
// another branch moves one of the scalars too.
#if defined(__CUDACC_RTC__)
#define WAVEFFT_LOAD(op, type, kind, re, im) \
  asm volatile(op ".v2." type " {%0, %1}, [%2];" : "=" kind(re), "=" kind(im) : "l"(from))
#define WAVEFFT_STORE(op, type, kind, re, im) \
  asm volatile(op ".v2." type " [%0], {%1, %2};" ::"l"(to), kind(re), kind(im))
#define WAVEFFT_MOVE(move, op)                  \
  if constexpr (sizeof z == 16) {               \
    move(op, "f64", "d", z.re, z.im);           \
  } else if constexpr (sizeof z == 8) {         \
    move(op, "f32", "f", z.re, z.im);           \
  } else {                                      \
    move(op, "b16", "h", z.re.bits, z.im.bits); \
  }

template <class Pair>
WAVEFFT_INLINE Pair load_pair(const Pair* from, Caching caching) {
  Pair z;
  if (caching == Caching::streamed) {
    WAVEFFT_MOVE(WAVEFFT_LOAD, "ld.global.cs")
  } else if (caching == Caching::neighbours && __CUDA_ARCH__ >= 800) {
    WAVEFFT_MOVE(WAVEFFT_LOAD, "ld.global.L2::256B")
  } else {
    WAVEFFT_MOVE(WAVEFFT_LOAD, "ld.global")
  }
  return z;
}

template <class Pair>
WAVEFFT_INLINE void store_pair(Pair* to, Pair z, Caching caching) {
  if (caching == Caching::streamed) {
    WAVEFFT_MOVE(WAVEFFT_STORE, "st.global.cs")
  } else {
    WAVEFFT_MOVE(WAVEFFT_STORE, "st.global")
  }
}
#else
using AnyWord __attribute__((may_alias)) = u32;

template <class Pair>
WAVEFFT_INLINE Pair load_pair(const Pair* from, Caching /*caching*/) {
  if constexpr (sizeof(Pair) == sizeof(u32)) {
    return same_bits<Pair, u32>(*reinterpret_cast<const AnyWord*>(from));
  } else {
    using Vector __attribute__((vector_size(sizeof(Pair)), may_alias)) = decltype(from->re);
    const Vector both = *reinterpret_cast<const Vector*>(from);
    return {both[0], both[1]};
  }
}

template <class Pair>
WAVEFFT_INLINE void store_pair(Pair* to, Pair z, Caching /*caching*/) {
  if constexpr (sizeof(Pair) == sizeof(u32)) {
    *reinterpret_cast<AnyWord*>(to) = same_bits<u32>(z);
  } else {
    using Vector __attribute__((vector_size(sizeof(Pair)), may_alias)) = decltype(z.re);
    *reinterpret_cast<Vector*>(to) = Vector{z.re, z.im};
  }
}
#endif

#if defined(__CUDACC_RTC__) && __CUDA_ARCH__ >= 900
// Asks the last-level cache for some bytes.
WAVEFFT_INLINE void prefetch(const void* start, u32 bytes) {
  const u64 first = (reinterpret_cast<u64>(start) + 15) & ~u64{15};
  asm volatile("cp.async.bulk.prefetch.L2.global [%0], %1;" ::"l"(first), "r"((bytes - 16) & ~15U));
}

// The runtime lets a kernel start before the one ahead of it in the stream has ended, which hides the time of
// a launch. So every kernel begins here.
WAVEFFT_INLINE void await_earlier_kernels() {
  asm volatile("griddepcontrol.wait;" ::: "memory");
  asm volatile("griddepcontrol.launch_dependents;");
}
#else
WAVEFFT_INLINE void prefetch(const void* /*start*/, u32 /*bytes*/) {}
WAVEFFT_INLINE void await_earlier_kernels() {}
#endif

// Counters that the work-groups of one launch share. What a thread stored before its `finish_stores` is
// visible to a work-group whose `wait_for` counted a `signal` that came after that and a barrier.
#if defined(__CUDACC_RTC__)
WAVEFFT_INLINE void finish_stores() {}

WAVEFFT_INLINE u32 take_next(u32* counter) { return atomicAdd(counter, 1); }

WAVEFFT_INLINE void signal(u32* counter) {
  asm volatile("red.release.gpu.global.add.u32 [%0], 1;" ::"l"(counter) : "memory");
}

WAVEFFT_INLINE void wait_for(const u32* counter, u32 count) {
  for (u32 seen;; __nanosleep(100)) {
    asm volatile("ld.acquire.gpu.global.u32 %0, [%1];" : "=r"(seen) : "l"(counter) : "memory");
    if (seen >= count) return;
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
  return __hip_atomic_fetch_add(counter, 1, relaxed, whole_device);
}

WAVEFFT_INLINE void signal(u32* counter) { __hip_atomic_fetch_add(counter, 1, release, whole_device); }

WAVEFFT_INLINE void wait_for(const u32* counter, u32 count) {
  while (__hip_atomic_load(counter, acquire, whole_device) < count) __builtin_amdgcn_s_sleep(2);
}

WAVEFFT_INLINE u32 same_in_wave(u32 value) { return __builtin_amdgcn_readfirstlane(value); }
#else
inline void finish_stores() {}

// NOLINTBEGIN(readability-non-const-parameter): the built-ins write through it
inline u32 take_next(u32* counter) { return __atomic_fetch_add(counter, 1, __ATOMIC_RELAXED); }

inline void signal(u32* counter) { __atomic_fetch_add(counter, 1, __ATOMIC_RELEASE); }
// NOLINTEND(readability-non-const-parameter)

inline void wait_for(const u32* counter, u32 count) {
  while (__atomic_load_n(counter, __ATOMIC_ACQUIRE) < count) {
#ifdef WAVEFFT_SIMULATOR
    if (!simulated_wait()) return;
#endif
  }
}

inline u32 same_in_wave(u32 value) { return value; }
#endif

#if defined(WAVEFFT_GPU_CODE)
WAVEFFT_INLINE void* dynamic_shared_memory() {
  extern __shared__ __attribute__((aligned(16))) char memory[];
  return memory;
}
#elif defined(WAVEFFT_SIMULATOR)
inline void* dynamic_shared_memory() { return simulated_shared_memory(); }
#endif

}  // namespace wavefft::kernels
