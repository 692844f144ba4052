// Fails each call to the device in turn.
#include <gtest/gtest.h>

#include <atomic>

#include "accuracy_test_common.h"
#include "common/recording_device.h"
#include "expectations.h"
#include "problem/error.h"
#include "runtime/host/host_device.h"
#include "scoped_variable.h"
#include "simulator/simulation.h"

namespace wavefft::test {
namespace {

class FailingDevice final : public HostDevice {
 public:
  using HostDevice::HostDevice;

  int calls_left = -1;  // before one fails; negative for none
  int live_allocations = 0;
  bool failed = false;

  std::vector<std::shared_ptr<const Kernel>> load(const std::vector<KernelSpec>& specs) override {
    count("compile");
    std::vector<std::shared_ptr<const Kernel>> kernels = HostDevice::load(specs);
    for (auto& kernel : kernels) kernel = std::make_shared<FailingKernel>(*this, kernel);
    return kernels;
  }
  void* allocate(size_t bytes) override {
    count("allocate", Fault::memory);
    live_allocations += bytes != 0 ? 1 : 0;
    return HostDevice::allocate(bytes);
  }
  void release(void* memory) noexcept override {
    live_allocations -= memory != nullptr ? 1 : 0;
    HostDevice::release(memory);
  }
  void transfer(void* to, const void* from, size_t bytes) override {
    count("transfer");
    HostDevice::transfer(to, from, bytes);
  }
  double time(const std::function<void(Stream)>& enqueue) override {
    count("time");
    enqueue(nullptr);
    return 1;
  }
  void enqueue_zeros(void* to, size_t bytes, Stream stream) override {
    count("zero");
    HostDevice::enqueue_zeros(to, bytes, stream);
  }
  Queue queue(Stream stream) override {
    count("identify a stream");
    return HostDevice::queue(stream);
  }

 private:
  struct FailingKernel final : Kernel {
    FailingKernel(FailingDevice& device, std::shared_ptr<const Kernel> kernel)
        : device(device), kernel(std::move(kernel)) {}
    void launch(uint32_t groups, const void* arguments, Stream stream) const override {
      device.count("launch");
      kernel->launch(groups, arguments, stream);
    }

    FailingDevice& device;
    std::shared_ptr<const Kernel> kernel;
  };

  void count(const char* action, Fault fault = Fault::failure) {
    if (calls_left-- != 0) return;
    failed = true;
    fail(fault, "told not to ", action);
  }
};

// Returns how many calls there were to fail. After each, the same plan or a new one must work.
int fail_each_call(const Traits& traits, const std::string& line, bool may_go_on = false) {
  const client::Transform transform = client::parse_transform(line);
  FailingDevice device(traits);
  const UsingDevice scope(device);
  for (int call = 0;; ++call) {
    {
      client::Trial trial(transform);
      std::optional<client::PlanHandle> plan;
      device.failed = false;
      device.calls_left = call;
      const testing::AssertionResult first =
          client::passes(transform, [&] { plan.emplace(transform).execute(trial.in(), trial.out()); });
      device.calls_left = -1;
      if (!device.failed) return call;
      if (!first || !may_go_on) {
        EXPECT_TRUE(client::contains(first.message(), "told not to")) << line << ", call " << call;
      }
      if (!plan) {
        EXPECT_NO_THROW(trial.verify_nothing_ran());
        if (may_go_on) continue;
        plan.emplace(transform);
      }
      trial.reset();
      plan->execute(trial.in(), trial.out());
      EXPECT_NO_THROW(trial.verify()) << line << ", call " << call;
    }
    EXPECT_EQ(device.live_allocations, 0) << line << ", call " << call;
  }
}

TEST(FailingDevice, EveryFailureIsAStatusAndLeavesNothingBehind) {
  const Traits small = with_shared_bytes(*known_traits("gfx942"), 8192);
  EXPECT_GT(fail_each_call(small, "c2r f32 ip 1543 batch=2"), 15);
  EXPECT_GT(fail_each_call(small, "real f32 op 70x50"), 1);
  EXPECT_GT(fail_each_call(fusing(small, 8192, 64 << 10), "c2c f32 ip 2048 batch=19"), 8);
  const client::ScopedVariable effort("WAVEFFT_EFFORT", "instant");
  EXPECT_GT(fail_each_call(small, "r2c f64 op 100"), 6);
}

// With no memory to measure in, the plan is the default one.
TEST(FailingDevice, EveryFailureWhileMeasuring) {
  const client::ScopedVariable effort("WAVEFFT_EFFORT", "measure");
  EXPECT_GT(fail_each_call(*known_traits("gfx942"), "c2c f32 op 12 batch=3", true), 50);
}

}  // namespace
}  // namespace wavefft::test
