// A parallel loop and a reduction over 64-bit indices: on the GPU, with rocPRIM or CUB, if hipcc or nvcc
// compiles this and wavefft is using the GPU; otherwise on the calling thread.
#pragma once

#include <algorithm>
#include <cstdint>
#include <numeric>
#include <stdexcept>
#include <vector>

#include "common/device_memory.h"

#if defined(__HIPCC__)
#include <hip/hip_runtime.h>
#include <rocprim/block/block_reduce.hpp>
#define WAVEFFT_ANYWHERE __host__ __device__
#define WAVEFFT_DEVICE_CODE
#elif defined(__CUDACC__)
#include <cub/block/block_reduce.cuh>
#define WAVEFFT_ANYWHERE __host__ __device__
#define WAVEFFT_DEVICE_CODE
#else
#define WAVEFFT_ANYWHERE
#endif

namespace wavefft::client::device {

// A complex number that is moved in one access. std::complex has no device code.
template <class Real>
struct alignas(2 * sizeof(Real)) Pair {
  Real re, im;

  WAVEFFT_ANYWHERE Pair operator+(Pair other) const { return {re + other.re, im + other.im}; }
  WAVEFFT_ANYWHERE Pair operator*(Real factor) const { return {re * factor, im * factor}; }
  [[nodiscard]] WAVEFFT_ANYWHERE Real norm() const { return re * re + im * im; }
};

constexpr int64_t max_groups = 4096;

#ifdef WAVEFFT_DEVICE_CODE
constexpr int group_threads = 256;

inline unsigned groups_for(int64_t count) {
  return static_cast<unsigned>(
      std::clamp<int64_t>((count + group_threads - 1) / group_threads, 1, max_groups));
}

template <class Arguments>
void launch(void (*kernel)(Arguments), unsigned groups, Arguments arguments) {
  void* pointers[] = {&arguments};
  const void* entry = reinterpret_cast<const void*>(kernel);
#ifdef __HIPCC__
  const hipError_t error = hipLaunchKernel(entry, dim3(groups), dim3(group_threads), pointers, 0, nullptr);
  if (error != hipSuccess) throw std::runtime_error(hipGetErrorString(error));
#else
  const cudaError_t error = cudaLaunchKernel(entry, dim3(groups), dim3(group_threads), pointers, 0, nullptr);
  if (error != cudaSuccess) throw std::runtime_error(cudaGetErrorString(error));
#endif
}

template <class Function, class Result = void>
struct Loop {
  int64_t count;
  Function function;
  Result* group_results;
};

__device__ inline int64_t first_index() { return int64_t{blockIdx.x} * group_threads + threadIdx.x; }
__device__ inline int64_t index_step() { return int64_t{gridDim.x} * group_threads; }

struct Plus {
  template <class T>
  __device__ T operator()(const T& a, const T& b) const {
    return a + b;
  }
};

template <class Function>
__global__ void __launch_bounds__(group_threads) for_each_kernel(Loop<Function> loop) {
  for (int64_t i = first_index(); i < loop.count; i += index_step()) loop.function(i);
}

template <class Function, class Result>
__global__ void __launch_bounds__(group_threads) sum_kernel(Loop<Function, Result> loop) {
  Result own{};
  for (int64_t i = first_index(); i < loop.count; i += index_step()) own = own + loop.function(i);
#ifdef __HIPCC__
  using Reduce = rocprim::block_reduce<Result, group_threads>;
  __shared__ typename Reduce::storage_type storage;
  Result total{};
  Reduce().reduce(own, total, storage, Plus{});
#else
  using Reduce = cub::BlockReduce<Result, group_threads>;
  __shared__ typename Reduce::TempStorage storage;
  const Result total = Reduce(storage).Reduce(own, Plus{});
#endif
  if (threadIdx.x == 0) loop.group_results[blockIdx.x] = total;
}

template <class Result>
struct Stored {
  const Result* values;
  __device__ Result operator()(int64_t i) const { return values[i]; }
};

template <class Result, class Function>
Result sum_on_gpu(int64_t count, const Function& function) {
  std::vector<Result> results(groups_for(count));
  const size_t bytes = results.size() * sizeof(Result);
  const DeviceMemory memory = allocate_on_device(bytes);
  launch(sum_kernel<Function, Result>, groups_for(count),
         {count, function, static_cast<Result*>(memory.get())});
  require_success(wavefft_memcpy(results.data(), memory.get(), bytes));
  return std::accumulate(results.begin(), results.end(), Result{});
}
#endif

template <class Function>
void for_each(int64_t count, const Function& function) {
#ifdef WAVEFFT_DEVICE_CODE
  if (uses_gpu()) return launch(for_each_kernel<Function>, groups_for(count), {count, function, nullptr});
#endif
  for (int64_t i = 0; i < count; ++i) function(i);
}

// Adds function(0) ... function(count - 1) in any order. Result{} must be the identity of its operator+.
template <class Result, class Function>
Result sum(int64_t count, const Function& function) {
#ifdef WAVEFFT_DEVICE_CODE
  if (uses_gpu()) return sum_on_gpu<Result>(count, function);
#endif
  Result total{};
  for (int64_t i = 0; i < count; ++i) total = total + function(i);
  return total;
}

// The same with no wait. `scratch` has room for max_groups results, and like `total` is in device memory.
template <class Result, class Function>
void enqueue_sum(int64_t count, const Function& function, [[maybe_unused]] Result* scratch, Result* total) {
#ifdef WAVEFFT_DEVICE_CODE
  if (uses_gpu()) {
    launch(sum_kernel<Function, Result>, groups_for(count), {count, function, scratch});
    return launch(sum_kernel<Stored<Result>, Result>, 1, {groups_for(count), {scratch}, total});
  }
#endif
  *total = sum<Result>(count, function);
}

}  // namespace wavefft::client::device
