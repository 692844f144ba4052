// What a GPU's compiler gives to kernels, for the system's compiler. The simulator's program defines the
// symbols.
#pragma once

#pragma GCC visibility push(default)
extern "C" {

struct SimulatedIndex {
  unsigned x;
};

extern __thread SimulatedIndex threadIdx, blockIdx;
void __syncthreads();
void* simulated_shared_memory();
// Lets other threads run. Returns whether the caller should go on waiting.
bool simulated_wait();
void simulated_prefetch(const void* start, unsigned bytes);
}
#pragma GCC visibility pop

struct float2 {
  float x, y;
};

struct double2 {
  double x, y;
};

#define __global__
#define __device__
#define __launch_bounds__(...)

// `bytes` need not be aligned, and may go on beyond the kernel's struct.
template <class Arguments>
void simulated_call(void (*kernel)(Arguments), const void* bytes) {
  Arguments arguments;
  __builtin_memcpy(static_cast<void*>(&arguments), bytes, sizeof arguments);
  kernel(arguments);
}
