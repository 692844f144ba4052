// Loads, stores and hints to the caches.
#pragma once

#include "kernels/platform/half.h"

namespace wavefft::kernels {

// Says that an address is not in shared or private memory. AMD's compiler cannot always tell, and then makes
// flat accesses, which are waited for together with those to shared memory.
template <class T>
WAVEFFT_INLINE T* in_device_memory(T* address) {
#ifdef __HIPCC_RTC__
  return (T*)(__attribute__((address_space(1))) T*)(u64)address;
#else
  return address;
#endif
}

// The same for an address that 32-bit offsets will be added to, in one instruction each. NVIDIA's compiler
// would take it apart again, and add each offset to its parts.
template <class T>
WAVEFFT_INLINE T* as_base(T* address) {
#ifdef __CUDACC_RTC__
  asm("" : "+l"(address));
  __builtin_assume(__isGlobal(address));
#endif
  return in_device_memory(address);
}

// The same for what no kernel writes. AMD's compiler may then load it once for a whole wave.
template <class T>
WAVEFFT_INLINE const T* in_constant_memory(const T* address) {
#ifdef __HIPCC_RTC__
  return (const T*)(const __attribute__((address_space(4))) T*)(u64)address;
#else
  return address;
#endif
}

// Eight bytes of a kernel's arguments. From an integer, NVIDIA's compiler could not tell that an address is
// in device memory. From a pointer, AMD's would take a double through scratch memory.
#ifdef __CUDACC_RTC__
using Word = void*;
#else
using Word = u64;
#endif

// Reads from a table. Nothing writes to tables while a kernel runs, so NVIDIA may use its read-only path.
template <class T>
WAVEFFT_INLINE T read_table(const void* table, i64 index) {
  const T* entry = in_device_memory(static_cast<const T*>(table)) + index;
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

#ifdef __CUDACC_RTC__
template <>
WAVEFFT_INLINE u64 read_table<u64>(const void* table, i64 index) {
  return __ldg(static_cast<const u64*>(table) + index);
}
#endif

// The same for one scalar of a caller's array.
template <class Scalar>
WAVEFFT_INLINE Scalar read_only(const Scalar* address) {
#ifdef __CUDACC_RTC__
  if constexpr (sizeof(Scalar) == sizeof(u16)) {
    return same_bits<Scalar>(__ldg(reinterpret_cast<const u16*>(address)));
  } else {
    return __ldg(address);
  }
#else
  return *in_device_memory(address);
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

template <class Scalar>
WAVEFFT_INLINE Scalar load_one(const Scalar* from, Caching caching) {
  if (caching != Caching::neighbours || __CUDA_ARCH__ < 800) return *from;
  Scalar x;
  if constexpr (sizeof x == 8) {
    asm volatile("ld.global.L2::256B.f64 %0, [%1];" : "=d"(x) : "l"(from));
  } else if constexpr (sizeof x == 4) {
    asm volatile("ld.global.L2::256B.f32 %0, [%1];" : "=f"(x) : "l"(from));
  } else {
    asm volatile("ld.global.L2::256B.b16 %0, [%1];" : "=h"(x.bits) : "l"(from));
  }
  return x;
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

template <class Scalar>
WAVEFFT_INLINE Scalar load_one(const Scalar* from, Caching /*caching*/) {
  return *from;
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

// Asks the last-level cache for some bytes, where the GPU has an instruction for that.
#if defined(__CUDACC_RTC__) && __CUDA_ARCH__ >= 900
constexpr bool can_prefetch = true;

WAVEFFT_INLINE void prefetch(const void* start, u32 bytes) {
  // Each granule of 16 bytes has a byte of the array, and so is in one of its pages.
  const u64 first = reinterpret_cast<u64>(start) & ~u64{15};
  const u64 end = (reinterpret_cast<u64>(start) + bytes + 15) & ~u64{15};
  asm volatile("cp.async.bulk.prefetch.L2.global [%0], %1;" ::"l"(first), "r"(static_cast<u32>(end - first)));
}
#elif defined(WAVEFFT_SIMULATOR)
constexpr bool can_prefetch = true;

inline void prefetch(const void* start, u32 bytes) { simulated_prefetch(start, bytes); }
#else
constexpr bool can_prefetch = false;

WAVEFFT_INLINE void prefetch(const void* /*start*/, u32 /*bytes*/) {}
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
