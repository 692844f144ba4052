// Whole arrays and descriptors, for comparing hipFFT on several GPUs or ranks with a plan on one.
#pragma once

#include <cmath>
#include <random>

#include "common/device_memory.h"
#include "tests/helpers/hipfft_calls.h"

namespace wavefft::client {

using Reals = std::vector<double>;

inline Reals noise(size_t count) {
  std::mt19937 random(count);
  Reals values(count);
  for (double& value : values) value = std::uniform_real_distribution(-1.0, 1.0)(random);
  return values;
}

// Out of place, `output` gives the size and what the gaps hold. With none, it is in place.
inline Reals transformed(hipfftHandle plan, int direction, const Reals& input, Reals output = {}) {
  const bool in_place = output.empty();
  if (in_place) output = input;
  const size_t in_bytes = input.size() * sizeof(double), out_bytes = output.size() * sizeof(double);
  const DeviceMemory in = allocate_on_device(in_bytes), out = allocate_on_device(out_bytes);
  require_success(wavefft_memcpy(in.get(), input.data(), in_bytes));
  require_success(wavefft_memcpy(out.get(), output.data(), out_bytes));
  require_success(hipfftXtExec(plan, (in_place ? out : in).get(), out.get(), direction));
  require_success(wavefft_memcpy(output.data(), out.get(), out_bytes));
  return output;
}

inline testing::AssertionResult agree(const Reals& actual, const Reals& expected) {
  double largest = 1;
  for (const double value : expected) largest = std::max(largest, std::abs(value));
  for (size_t i = 0; i < expected.size(); ++i) {
    if (!(std::abs(actual.at(i) - expected[i]) <= 1e-14 * largest))
      return testing::AssertionFailure() << "entry " << i << " is " << actual[i] << ", not " << expected[i];
  }
  return testing::AssertionSuccess();
}

class Descriptor : NotCopied {
 public:
  Descriptor(hipfftHandle plan, hipfftXtSubFormat format) {
    require_success(hipfftXtMalloc(plan, &descriptor_, format));
  }
  ~Descriptor() { hipfftXtFree(descriptor_); }

  operator hipLibXtDesc*() const { return descriptor_; }
  hipLibXtDesc* operator->() const { return descriptor_; }

  void upload(hipfftHandle plan, Reals values) const {
    require_success(hipfftXtMemcpy(plan, descriptor_, values.data(), HIPFFT_COPY_HOST_TO_DEVICE));
  }
  [[nodiscard]] Reals download(hipfftHandle plan, Reals values) const {
    require_success(hipfftXtMemcpy(plan, values.data(), descriptor_, HIPFFT_COPY_DEVICE_TO_HOST));
    return values;
  }

 private:
  hipLibXtDesc* descriptor_ = nullptr;
};

}  // namespace wavefft::client
