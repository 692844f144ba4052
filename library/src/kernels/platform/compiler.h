// How the four compilers of kernels are told the same things: hipRTC for AMD, NVRTC for NVIDIA, and the
// system's for the host and for the simulator. No other folder of kernels has an instruction or a macro of
// one vendor.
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

// A loop that unrolls where its count is a constant, which keeps the arrays that it indexes in registers.
// NOLINTBEGIN(bugprone-macro-parentheses): `index` is declared
#define WAVEFFT_EACH(index, count) \
  WAVEFFT_UNROLL                   \
  for (int index = 0; index < (count); ++index)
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
// NVIDIA's compiler starts a step's table loads beside its data's by itself.
#ifdef __CUDACC_RTC__
constexpr bool hoists_loads = true;
#else
constexpr bool hoists_loads = false;
#endif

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

// The same again, as if it were another. What was read from it earlier is then not kept in registers.
template <class Arguments>
WAVEFFT_INLINE const Arguments& read_afresh(const Arguments& parameter) {
#ifdef __HIPCC_RTC__
  auto* address = (const __attribute__((address_space(4))) Arguments*)&parameter;
  asm volatile("" : "+s"(address));
  return *(const Arguments*)address;
#else
  return parameter;
#endif
}

// Has these arguments loaded together, and now. AMD's compiler would wait for each in turn where it is first
// used, and on some cards they lie in host memory.
template <class... Arguments>
WAVEFFT_INLINE void load_together([[maybe_unused]] Arguments... arguments) {
#ifdef __HIPCC_RTC__
  asm volatile("" ::"s"((static_cast<u32>((u64)arguments) | ...)));
#endif
}

// Ends one of two branches. AMD's compiler would move what both end with past their meeting. There a load
// waits for the earlier ones, and the store of a line's last entry keeps that in scratch memory.
template <bool which>
WAVEFFT_INLINE void end_branch() {
#ifdef __HIPCC_RTC__
  asm volatile("; %0" ::"n"(which ? 1 : 0));
#endif
}

// Lets the compiler drop the bounds checks and divisions that a limit makes idle.
WAVEFFT_INLINE u32 known_below(u32 value, [[maybe_unused]] u32 limit) {
#ifdef WAVEFFT_GPU_CODE
  __builtin_assume(value < limit);
#endif
  return value;
}

template <class To, class From>
WAVEFFT_INLINE To same_bits(From from) {
  static_assert(sizeof(To) == sizeof(From));
  union {
    From from;
    To to;
  } both{from};
  return both.to;
}

// With shifts, NVRTC inserts the high word into the low one's register. CUDA 13.0's ptxas can then lose the
// low word, which leaves a double with an error of about 1e-7.
WAVEFFT_INLINE double double_of_words(u32 low, u32 high) {
#if defined(__CUDACC_RTC__)
  double value;
  asm("mov.b64 %0, {%1, %2};" : "=d"(value) : "r"(low), "r"(high));
  return value;
#else
  return same_bits<double>(u64{high} << 32 | low);
#endif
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

// The same for a value that a whole wave has alike.
WAVEFFT_INLINE int forget_in_wave(int value) {
#ifdef __HIPCC_RTC__
  value = static_cast<int>(__builtin_amdgcn_readfirstlane(forget(value)));
#endif
  return value;
}

// Keeps what is derived from a value from being computed ahead of a loop, and held in registers during it.
WAVEFFT_INLINE int keep_in_loop(int value) {
#if defined(__CUDACC_RTC__)
  asm volatile("" : "+r"(value));
#elif defined(__HIPCC_RTC__)
  asm volatile("" : "+v"(value));
#endif
  return value;
}

WAVEFFT_INLINE u64 keep_in_loop(u64 value) {
#if defined(__CUDACC_RTC__)
  asm volatile("" : "+l"(value));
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

}  // namespace wavefft::kernels
