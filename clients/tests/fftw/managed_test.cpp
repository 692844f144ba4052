// Built only for a GPU platform.
#include <algorithm>
#include <complex>

#include "hipfft/hipfftw.h"
#include "tests/helpers/own_stream.h"

namespace wavefft::client {
namespace {

using ManagedMemory = Gpu;

TEST_F(ManagedMemory, HasItsResultsWhenTheCallReturns) {
  using Value = std::complex<double>;
  constexpr int length = 1024, batch = 4096, count = length * batch;
  void* memory = nullptr;
  require_hip(hipMallocManaged(&memory, count * sizeof(Value)));
  const std::shared_ptr<void> owner(memory, [](void* done) { static_cast<void>(hipFree(done)); });
  auto* const data = static_cast<fftw_complex*>(memory);
  auto* const values = static_cast<Value*>(memory);
  fftw_plan plan = fftw_plan_many_dft(1, &length, batch, data, nullptr, 1, length, data, nullptr, 1, length,
                                      FFTW_FORWARD, FFTW_ESTIMATE);
  ASSERT_NE(plan, nullptr) << wavefft_last_error();
  for (int i = 0; i < count; ++i) values[i] = i % length == 0 ? Value(1, 2) : Value();
  fftw_execute(plan);
  EXPECT_EQ(values[count - 1], Value(1, 2));
  EXPECT_EQ(std::count(values, values + count, Value(1, 2)), count);
  fftw_destroy_plan(plan);
}

}  // namespace
}  // namespace wavefft::client
