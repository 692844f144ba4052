#include "bench/timing.h"

#include <algorithm>
#include <chrono>
#include <cstring>
#include <string>
#include <type_traits>

#include "common/device_memory.h"
#include "common/require_hip.h"

namespace wavefft::bench {
namespace {

bool on_gpu() {
  static const bool answer = client::uses_gpu();
  return answer;
}

void run_calls(const Workload& workload) {
  for (int call = 0; call < workload.calls; ++call) workload.run();
}

void warm_up(const Workload& workload) {
  for (int trial = 0; trial < 2; ++trial) {
    workload.prepare();
    run_calls(workload);
  }
}

// A build for no GPU has no HIP to compile such a statement against.
#ifdef WAVEFFT_GPU_NONE
#define IF_ON_GPU(statement)
#else
#define IF_ON_GPU(statement) \
  if (on_gpu()) statement
using client::require_hip;

std::shared_ptr<void> pinned_memory(size_t bytes) {
  void* memory = nullptr;
  require_hip(hipHostMalloc(&memory, bytes));
  return {memory, [](void* done) { static_cast<void>(hipHostFree(done)); }};
}

using Event = std::shared_ptr<std::remove_pointer_t<hipEvent_t>>;

Event make_event() {
  hipEvent_t event = nullptr;
  require_hip(hipEventCreate(&event));
  return {event, [](hipEvent_t done) { static_cast<void>(hipEventDestroy(done)); }};
}

// Everything is enqueued before the first wait, so that the GPU does not idle while the host launches a
// trial.
std::vector<double> time_with_events(const Workload& workload, int trials) {
  std::vector<std::pair<Event, Event>> marks(trials);
  for (auto& mark : marks) mark = {make_event(), make_event()};
  warm_up(workload);
  for (const auto& [start, stop] : marks) {
    workload.prepare();
    require_hip(hipEventRecord(start.get(), nullptr));
    run_calls(workload);
    require_hip(hipEventRecord(stop.get(), nullptr));
  }
  require_hip(hipEventSynchronize(marks.back().second.get()));
  std::vector<double> times;
  for (const auto& [start, stop] : marks) {
    float milliseconds = 0;
    require_hip(hipEventElapsedTime(&milliseconds, start.get(), stop.get()));
    times.push_back(1000.0 * milliseconds / workload.calls);
  }
  return times;
}
#endif

}  // namespace

double elapsed_us(const Action& action) {
  const auto start = std::chrono::steady_clock::now();
  action();
  return std::chrono::duration<double, std::micro>(std::chrono::steady_clock::now() - start).count();
}

double median(std::vector<double> values) {
  std::sort(values.begin(), values.end());
  return (values[(values.size() - 1) / 2] + values[values.size() / 2]) / 2;
}

std::vector<double> time_on_host(const Workload& workload, int trials) {
  warm_up(workload);
  std::vector<double> times(trials);
  for (double& time : times) {
    workload.prepare();
    time = elapsed_us([&] { run_calls(workload); }) / workload.calls;
  }
  return times;
}

std::vector<double> time_on_device(const Workload& workload, int trials) {
  IF_ON_GPU(return time_with_events(workload, trials));
  return time_on_host(workload, trials);
}

int device_count() {
  int count = 1;
  IF_ON_GPU(require_hip(hipGetDeviceCount(&count)));
  return count;
}

void select_device(int device) {
  IF_ON_GPU(if (hipSetDevice(device) == hipSuccess) return );
  if (on_gpu() || device != 0)
    throw std::runtime_error("--device " + std::to_string(device) + ": no such GPU can be used");
}

void enqueue_copy(void* destination, const void* source, size_t bytes) {
  IF_ON_GPU(return require_hip(hipMemcpyAsync(destination, source, bytes, hipMemcpyDefault, nullptr)));
  std::memcpy(destination, source, bytes);
}

void synchronize() { IF_ON_GPU(require_hip(hipDeviceSynchronize())); }

bool device_works() {
  IF_ON_GPU(static_cast<void>(hipGetLastError()));  // forgets an error that does not last
  IF_ON_GPU(return hipDeviceSynchronize() == hipSuccess);
  return true;
}

std::shared_ptr<void> allocate_on_host(size_t bytes) {
  IF_ON_GPU(return pinned_memory(bytes));
  return client::allocate_on_device(bytes);
}

}  // namespace wavefft::bench
