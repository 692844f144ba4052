// Automatic work buffers, on a device whose streams and graphs the test controls.
#include <gtest/gtest.h>

#include <list>

#include "cases/problem_of.h"
#include "device/host/host_device.h"
#include "plan/plan.h"
#include "planner/planner.h"

namespace wavefft::test {
namespace {

class ScriptedDevice final : public HostDevice {
 public:
  ScriptedDevice() : HostDevice(*known_traits("host")) {}

  void* allocate(size_t bytes) override {
    ++allocations;
    return HostDevice::allocate(bytes);
  }
  void release(void* memory) noexcept override {
    --allocations;
    HostDevice::release(memory);
  }
  uint64_t generation() noexcept override { return resets; }
  Queue queue(Stream /*stream*/) override { return next; }
  std::unique_ptr<Event> event() override { return std::make_unique<ScriptedEvent>(*this); }
  GraphEnded give_to_graph(Stream /*stream*/, const std::shared_ptr<const void>& held) override {
    return holdings.emplace_back(held, std::make_shared<std::atomic<bool>>(false)).second;
  }

  void end_graphs() {
    for (auto& [held, ended] : std::exchange(holdings, {})) {
      release_later(std::move(held));
      *ended = true;
    }
  }

  Queue next;
  bool is_busy = false;
  int allocations = 0, waits = 0;
  uint64_t resets = 0;
  std::list<std::pair<std::shared_ptr<const void>, std::shared_ptr<std::atomic<bool>>>> holdings;

 private:
  struct ScriptedEvent final : Event {
    explicit ScriptedEvent(ScriptedDevice& device) : device(device) {}
    [[nodiscard]] bool has_passed() const override { return !device.is_busy; }
    void hold_back(Stream /*stream*/, int /*ordinal*/) const override { ++device.waits; }

    ScriptedDevice& device;
  };
};

class AutomaticWork : public testing::Test {
 protected:
  void run_on(Queue queue) {
    device.next = queue;
    Operands operands;
    operands.in = operands.out = {data.data()};
    plan->execute(operands);
  }
  [[nodiscard]] int buffers() const { return device.allocations - tables; }

  static Schedule in_several_passes() {
    Traits small = *known_traits("host");
    small.group_shared_bytes = 256;
    return best_schedule(client::problem_of("c2c f32 ip 64"), small);
  }

  ScriptedDevice device;
  Schedule schedule = in_several_passes();
  std::optional<Plan> plan{std::in_place, schedule, device};
  int tables = device.allocations;
  std::array<float, 128> data{};
};

TEST_F(AutomaticWork, StreamsThatHaveFinishedPassOneBufferOn) {
  for (uint64_t stream = 0; stream < 100; ++stream) run_on({stream, 0});
  EXPECT_EQ(buffers(), 1);
}

TEST_F(AutomaticWork, BusyStreamsGetOneEachAndThenWaitForEachOther) {
  device.is_busy = true;
  for (uint64_t stream = 0; stream < 16; ++stream) run_on({stream % 8, 0});
  EXPECT_EQ(std::pair(buffers(), device.waits), std::pair(8, 0));
  for (uint64_t stream = 8; stream < 100; ++stream) run_on({stream, 0});
  EXPECT_EQ(std::pair(buffers(), device.waits), std::pair(8, 92));
}

TEST_F(AutomaticWork, EachGraphHasItsOwnUntilItEnds) {
  for (const uint64_t capture : {0, 1, 1, 2}) run_on({1, capture});
  EXPECT_EQ(buffers(), 3);
  device.end_graphs();
  for (const uint64_t capture : {3, 4, 5}) run_on({1, capture});
  EXPECT_EQ(buffers(), 4);
  device.end_graphs();
}

TEST_F(AutomaticWork, AGraphKeepsItsBufferAndTheTablesBeyondThePlan) {
  for (const uint64_t capture : {0, 1}) run_on({1, capture});
  plan.reset();
  EXPECT_EQ(device.allocations, tables + 1);
  device.end_graphs();
  release_pending();
  EXPECT_EQ(device.allocations, 0);
}

TEST_F(AutomaticWork, APlanFromBeforeAResetNeitherLendsNorFreesItsTables) {
  ++device.resets;
  const Plan fresh(schedule, device);
  EXPECT_EQ(device.allocations, 2 * tables);
  plan.reset();
  EXPECT_EQ(device.allocations, 2 * tables);
}

}  // namespace
}  // namespace wavefft::test
