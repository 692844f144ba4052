// Reads FFTW's results from standard input, and compares wavefft's. A third of the arrays are on the device.
#include <cmath>
#include <cstdio>

#include "common/device_memory.h"
#include "draw.h"

using namespace wavefft::client;
using namespace wavefft::test;

namespace {

void on_the_host(void* bytes, size_t /*count*/, const std::function<void(void*)>& use) { use(bytes); }

void on_the_device(void* bytes, size_t count, const std::function<void(void*)>& use) {
  const DeviceMemory memory = allocate_on_device(count);
  require_success(wavefft_memcpy(memory.get(), bytes, count));
  use(memory.get());
  require_success(wavefft_memcpy(bytes, memory.get(), count));
}

// In units of the precision's epsilon. The inputs are about 1, and a few outputs may be less by chance.
double difference(const Outcome& outcome, const std::vector<double>& expected) {
  double error = 0, norm = 1;
  for (size_t i = 0; i < expected.size(); ++i) {
    error += (outcome.output[i] - expected[i]) * (outcome.output[i] - expected[i]);
    norm += expected[i] * expected[i];
  }
  return std::sqrt(error / norm) / outcome.epsilon;
}

}  // namespace

int main() try {
  constexpr double most_epsilons = 10;
  int agreeing = 0;
  double worst = 0;
  for (unsigned number = 0; std::fread(&number, sizeof number, 1, stdin) == 1;) {
    const Outcome outcome = run_drawn_plan(number, number % 3 == 0 ? on_the_device : on_the_host);
    std::vector<double> expected(outcome.output.size());
    if (std::fread(expected.data(), sizeof(double), expected.size(), stdin) != expected.size()) break;
    const double epsilons = difference(outcome, expected);
    worst = std::max(worst, epsilons);
    if (outcome.is_planned && !outcome.wrote_elsewhere && epsilons <= most_epsilons) {
      ++agreeing;
      continue;
    }
    std::printf("Plan %u (%s) differs by %g epsilons%s. Last error: %s\n", number,
                outcome.description.c_str(), epsilons,
                outcome.wrote_elsewhere ? ", and wrote outside its output" : "", wavefft_last_error());
  }
  std::printf("%d of %d plans agree with FFTW. The largest difference is %.2f epsilons.\n", agreeing,
              wanted_plans(), worst);
  return agreeing == wanted_plans() ? 0 : 1;
} catch (const std::exception& error) {
  std::printf("%s\n", error.what());
  return 1;
}
