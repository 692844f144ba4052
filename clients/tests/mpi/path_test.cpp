// Whether messages go from device memory or through pinned memory.
#include <set>
#include <thread>

#include "common/recording_device.h"
#include "device/host/host_device.h"
#include "distributed/mpi/communicator.h"
#include "ranks.h"

namespace wavefft::test {
namespace {

TEST_F(Ranks, DevicePointersGoOnlyToAnMpiThatTakesThem) {
  if (ranks == 1) GTEST_SKIP() << "nothing is sent";
  const FieldCase test = even_case("r2c f32 op 12x16x20", 4, 4, ranks);
  for (const auto& [aware, forced, direct] :
       {std::tuple{false, "", !uses_gpu()}, {true, "host", false}, {true, "device", true}}) {
    shim().is_gpu_aware = aware;
    const ScopedVariable buffers("WAVEFFT_MPI_BUFFERS", forced);
    const Outcome outcome = check(test);
    EXPECT_FALSE(shim().buffers.empty());
    EXPECT_EQ(outcome.own_buffers, direct ? shim().buffers.size() : 0);
    EXPECT_TRUE(
        contains(outcome.text, direct ? "MPI buffers: device pointers" : "MPI buffers: pinned host memory"));
  }
}

TEST_F(Ranks, AGpuAwareMpiIsRecognised) {
  const auto communicator = distributed::mpi_communicator(&world);
  for (const Vendor vendor : {Vendor::amd, Vendor::nvidia}) {
    for (const auto& [aware, version, enabled, expected] :
         {std::tuple{false, "Open MPI", "1", false},
          {true, "Open MPI", "", true},
          {false, "MPI VERSION    : CRAY MPICH version 8.1.25", "1", true},
          {true, "MPI VERSION    : CRAY MPICH version 8.1.25", "0", false}}) {
      shim() = {aware, version, {}};
      const ScopedVariable support("MPICH_GPU_SUPPORT_ENABLED", enabled);
      EXPECT_EQ(communicator->reaches_memory_of(vendor), expected) << version << ", " << enabled;
    }
  }
}

// The host as an AMD GPU, which knows its pinned memory.
class PinningDevice final : public HostDevice {
 public:
  PinningDevice() : HostDevice(*known_traits("gfx942")) {}

  std::shared_ptr<void> pinned_memory(size_t bytes) override {
    const std::shared_ptr<void> memory = HostDevice::pinned_memory(bytes);
    pinned_.emplace_back(memory, bytes);
    return memory;
  }
  [[nodiscard]] bool is_pinned(const void* address) const {
    return any_of(pinned_, [&](const auto& block) {
      return reinterpret_cast<uintptr_t>(address) - reinterpret_cast<uintptr_t>(block.first.get()) <
             block.second;
    });
  }

 private:
  std::vector<std::pair<std::shared_ptr<void>, size_t>> pinned_;
};

TEST_F(Ranks, AllTakeThePathThatTheSlowestFindsFasterAndTimeItOnce) {
  if (ranks == 1 || (ranks > 2 && is_quick())) GTEST_SKIP() << "nothing is sent, or it is slow";
  PinningDevice device;
  const UsingDevice scope(device);
  const FieldCase test = even_case("c2c f32 op 8x12", 2, 1, ranks);
  shim().is_gpu_aware = true;
  for (const bool slows_pinned : {false, true}) {
    MPI_Comm fresh = MPI_COMM_NULL;
    MPI_Comm_split(world, 0, rank, &fresh);  // unlike a duplicate, it inherits nothing
    shim().before_send = [&](const void* buffer) {
      if (rank == ranks - 1 && device.is_pinned(buffer) == slows_pinned)
        std::this_thread::sleep_for(std::chrono::milliseconds(400));
    };
    for (const bool is_first : {true, false}) {
      shim().forget_traffic();
      EXPECT_TRUE(contains(printed(plan_fields(test, rank, &fresh).get()),
                           slows_pinned ? "device pointers" : "pinned host memory"));
      EXPECT_EQ(shim().sent_bytes != 0, is_first);
    }
    MPI_Comm_free(&fresh);
  }
}

TEST_F(Ranks, MayTakeDifferentPaths) {
  shim().is_gpu_aware = true;
  const ScopedVariable buffers("WAVEFFT_MPI_BUFFERS", std::array{"device", "", "host"}.at(rank % 3));
  check(even_case("r2c f32 op 12x16x20", 4, 2, ranks));
}

}  // namespace
}  // namespace wavefft::test
