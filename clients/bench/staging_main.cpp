// Times transforms of host arrays through FFTW's interface, beside their upload and download alone.
#include <algorithm>
#include <array>
#include <chrono>
#include <cstdio>
#include <vector>

#include "common/device_memory.h"
#include "hipfft/hipfftw.h"

using namespace wavefft::client;

namespace {

constexpr int edge = 256, points = edge * edge * edge;
constexpr size_t bytes = points * sizeof(fftw_complex);

template <class Work>
double median_milliseconds(const Work& work) {
  std::vector<double> times(15);
  for (double& time : times) {
    const auto start = std::chrono::steady_clock::now();
    work();
    time = std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count();
  }
  std::sort(times.begin(), times.end());
  return times[times.size() / 2];
}

void report(const char* memory, fftw_complex* in, fftw_complex* out) {
  const DeviceMemory device = allocate_on_device(bytes);
  std::fill_n(*in, 2 * points, 1.0);
  const double copies = median_milliseconds([&] {
    require_success(wavefft_memcpy(device.get(), in, bytes));
    require_success(wavefft_memcpy(out, device.get(), bytes));
  });
  const std::array lengths{edge, edge, edge};
  for (const auto& [name, rank, batch] : {std::tuple{"256^3", 3, 1}, {"256 of 256^2", 2, edge}}) {
    fftw_plan plan = fftw_plan_many_dft(rank, lengths.data(), batch, in, nullptr, 1, points / batch, out,
                                        nullptr, 1, points / batch, FFTW_FORWARD, FFTW_ESTIMATE);
    if (plan == nullptr) throw std::runtime_error(wavefft_last_error());
    const double time = median_milliseconds([&] { fftw_execute(plan); });
    fftw_destroy_plan(plan);
    if (out[0][0] * batch != points) throw std::runtime_error("the result is wrong");
    std::printf("%-12s %-12s %6.2f ms, copies alone %6.2f ms, ratio %.3f\n", memory, name, time, copies,
                time / copies);
  }
}

}  // namespace

int main() try {
  const std::unique_ptr<fftw_complex, void (*)(void*)> in(fftw_alloc_complex(points), fftw_free),
      out(fftw_alloc_complex(points), fftw_free);
  if (!in || !out) throw std::runtime_error(wavefft_last_error());
  report("fftw_malloc", in.get(), out.get());
  std::vector<double> pageable(size_t{4} * points);
  auto* const first = reinterpret_cast<fftw_complex*>(pageable.data());
  report("malloc", first, first + points);
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
