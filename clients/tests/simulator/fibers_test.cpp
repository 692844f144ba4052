// The simulator itself, on kernels whose faults are known.
#include "fibers.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>

#include "prelude.h"
#include "simulated_device.h"
#include "support/error.h"

namespace wavefft::test {
namespace {

TEST(Simulator, ABarrierOrdersThreadsUnlessItIsRemoved) {
  const auto wrong_reads = [](int removed_barrier) {
    int wrong = 0;
    run_grid({5, 64, 64 * sizeof(float), 1, removed_barrier}, [&] {
      auto* tile = static_cast<float*>(simulated_shared_memory());
      EXPECT_TRUE(std::isnan(tile[threadIdx.x]));
      tile[threadIdx.x] = static_cast<float>(blockIdx.x);
      __syncthreads();
      wrong += tile[63 - threadIdx.x] != static_cast<float>(blockIdx.x);
    });
    return wrong;
  };
  EXPECT_EQ(wrong_reads(-1), 0);
  EXPECT_EQ(wrong_reads(0), 5 * 32);
}

TEST(Simulator, ABarrierThatSomeThreadsSkipIsAnError) {
  const auto divergent = [] {
    if (threadIdx.x != 3) __syncthreads();
  };
  EXPECT_THROW(run_grid({2, 8}, divergent), Error);
}

TEST(Simulator, TheSeedDecidesHowWorkGroupsInterleave) {
  const auto order = [](uint64_t seed) {
    std::vector<unsigned> groups;
    run_grid({10, 16, 0, seed}, [&] { groups.push_back(blockIdx.x); });
    groups.erase(std::unique(groups.begin(), groups.end()), groups.end());
    return groups;
  };
  EXPECT_GT(order(1).size(), 10);
  EXPECT_EQ(order(1), order(1));
  EXPECT_NE(order(1), order(2));
}

TEST(Simulator, EnforcesTheLimitsOfItsTraits) {
  SimulatedDevice device(*known_traits("gfx942"), SimulatedDevice::Kernels::general);
  const auto launch = [&](uint32_t groups, int threads, int shared_bytes, int written_byte) {
    const auto write = [=](const void*, uint32_t, void* shared) {
      static_cast<char*>(shared)[written_byte] = 0;
    };
    device.load({{"", threads, shared_bytes, write}}).at(0)->launch(groups, nullptr, nullptr);
  };
  EXPECT_NO_THROW(launch(1, 1024, 65536, 65535));
  EXPECT_THROW(launch(1, 1025, 65536, 0), Error);
  EXPECT_THROW(launch(1, 1024, 65537, 0), Error);
  EXPECT_THROW(launch(1, 1024, 100, 100), Error);
  EXPECT_THROW(launch(1U << 22, 1024, 100, 0), Error);
}

}  // namespace
}  // namespace wavefft::test
