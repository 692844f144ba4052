// The compiler and the offline checks, on kernels that are known to be good or bad.
#include "device/hip/compiler.h"

#include <gtest/gtest.h>

#include <cmath>
#include <cstring>
#include <set>

#include "../planner/planned.h"
#include "device/hip/gpu_traits.h"
#include "support/error.h"
#include "tests/helpers/expectations.h"
#include "tools/code_object.h"

namespace wavefft::test {
namespace {

#if defined(WAVEFFT_GPU_AMD)
constexpr const char* architecture = "gfx90a";
#else
constexpr const char* architecture = "sm_90";
#endif

constexpr const char* source = R"(
template <int private_count, int shared_count>
__global__ void __launch_bounds__(128) shuffle(int* data) {
  __shared__ int tile[shared_count];
  int own[private_count];
  for (int i = 0; i < private_count; ++i) own[i] = data[i * threadIdx.x];
  tile[threadIdx.x] = own[data[0] % private_count];
  __syncthreads();
  data[threadIdx.x] = tile[data[1]];
})";

Compiler compiler() { return Compiler(architecture, {{"kernels/entry.h", source}}); }

TEST(OfflineCheck, ReadsEachKernelAndNamesTheRulesThatItBreaks) {
  const Traits traits = *known_traits(architecture);
  const auto kernels = compiler().compile({"shuffle<1, 128>", "shuffle<400, 1000>"});
  const client::Resources good = client::read_resources(kernels.at(0)),
                          spilling = client::read_resources(kernels.at(1));
  EXPECT_GT(good.registers, 0);
  EXPECT_EQ(good.launch_bound, 128);
  EXPECT_EQ(good.static_shared_bytes, 128 * 4);
  EXPECT_EQ(spilling.static_shared_bytes, 1000 * 4);
  EXPECT_GE(spilling.private_bytes, 400 * 4);

  const auto spec = [](int threads, int shared_bytes) { return KernelSpec{"", threads, shared_bytes, {}}; };
  EXPECT_EQ(client::broken_rules(good, spec(128, 0), traits, false), "");
  EXPECT_EQ(client::broken_rules(spilling, spec(128, 0), traits, false), "spills");
  EXPECT_EQ(client::broken_rules(spilling, spec(128, 0), traits, true), "too few registers for a callback");
  EXPECT_EQ(client::broken_rules(good, spec(129, 0), traits, false), "threads beyond the launch bound");
  EXPECT_EQ(client::broken_rules(good, spec(128, traits.group_shared_bytes), traits, false),
            "too much shared memory");
}

TEST(Compiler, ReportsAnErrorWithItsLog) {
  const auto compile = [] { return compiler().compile({"shuffle<1, 128>", "shuffle<-1, 128>"}); };
  EXPECT_TRUE(client::contains(client::message_of<Error>(compile), "own[private_count]"));
}

// A compiler that skips a constexpr initialiser leaves zeros, with no warning.
TEST(Compiler, PutsAButterflysConstantsInTheCode) {
  constexpr int radix = 13;
  const Schedule schedule = planned(architecture, concat("c2c f32 op ", radix, " batch=1000"));
  const auto code = Compiler(architecture).compile({schedule.launches.at(0).kernel.template_id}).at(0).code;
  std::set<float> magnitudes;
  for (size_t at = 0; at + sizeof(float) <= code->size(); at += sizeof(float)) {
    float word = 0;
    std::memcpy(&word, code->data() + at, sizeof word);
    if (std::isfinite(word)) magnitudes.insert(std::abs(word));
  }
  for (int k = 1; k <= radix / 2; ++k) {
    EXPECT_EQ(magnitudes.count(static_cast<float>(std::abs(std::cos(2 * M_PI * k / radix)))), 1U) << k;
    EXPECT_EQ(magnitudes.count(static_cast<float>(std::sin(2 * M_PI * k / radix))), 1U) << k;
  }
}

TEST(GpuTraits, AnUnknownArchitectureTakesTheLimitsOfTheDevice) {
  hipDeviceProp_t properties{};
  properties.warpSize = 64;
  properties.multiProcessorCount = 7;
  properties.maxThreadsPerBlock = 512;
#if defined(WAVEFFT_GPU_AMD)
  std::string("gfx999:xnack-").copy(properties.gcnArchName, 16);
  properties.sharedMemPerBlock = 12345;
  const char* expected = "gfx999";
#else
  properties.major = 99;
  properties.sharedMemPerBlockOptin = 12345;
  const char* expected = "sm_990";
#endif
  const Traits traits = gpu_traits(properties);
  EXPECT_EQ(traits.architecture, expected);
  EXPECT_EQ(traits.vendor, known_traits(architecture)->vendor);
  EXPECT_EQ(traits.compute_units, 7);
  EXPECT_EQ(traits.max_group_threads, 512);
  EXPECT_EQ(traits.group_shared_bytes, 12345);
}

TEST(GpuTraits, BorrowedLimitsKeepTheVendorAndAreTheSmaller) {
  const Traits borrowed = borrowed_traits("gfx942", *known_traits("sm_90"));
  EXPECT_EQ(borrowed.vendor, Vendor::nvidia);
  EXPECT_EQ(borrowed.group_shared_bytes, 64 * 1024);
  EXPECT_EQ(borrowed.unit_registers, 64 * 1024);
  EXPECT_EQ(borrowed.compute_units, 132);
  EXPECT_EQ(borrowed.fetch_bytes, 128);
  EXPECT_EQ(borrowed.memory_bytes_per_clock, known_traits("sm_90")->memory_bytes_per_clock);
  EXPECT_EQ(borrowed_traits("sm_90", *known_traits("gfx942")).group_shared_bytes, 64 * 1024);
  EXPECT_THROW(borrowed_traits("gfx1", *known_traits("sm_90")), Error);
}

}  // namespace
}  // namespace wavefft::test
