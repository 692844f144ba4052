// Clocks, and the few device operations that wavefft's own helpers lack.
#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <vector>

namespace wavefft::bench {

using Action = std::function<void()>;

struct Workload {
  Action run;
  int calls = 1;           // to `run`, back to back, in one trial
  Action prepare = [] {};  // before each trial, and not timed
};

// Microseconds a call in each trial, after a warm-up. On a GPU this is the time between events on the null
// stream.
std::vector<double> time_on_device(const Workload& workload, int trials);
// The same by the host's clock, for work that is complete when `run` returns.
std::vector<double> time_on_host(const Workload& workload, int trials);

double elapsed_us(const Action& action);
double median(std::vector<double> values);

// 1 on the host.
int device_count();
// For the calling thread.
void select_device(int device);
void enqueue_copy(void* destination, const void* source, size_t bytes);
// Waits for the whole device, as rocfft_transpose_execute() does.
void synchronize();
// False after a kernel's fault, from which a process cannot recover.
bool device_works();

// Pinned if there is a GPU.
std::shared_ptr<void> allocate_on_host(size_t bytes);

}  // namespace wavefft::bench
