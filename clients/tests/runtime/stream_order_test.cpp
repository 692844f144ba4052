// An execution over several devices only enqueues. Here its streams run afterwards, in any order that its
// events allow.
#include <deque>
#include <random>

#include "cases/checker/check.h"
#include "cases/generators/generators.h"
#include "common/recording_device.h"
#include "device/host/host_device.h"
#include "plan/schedule.h"
#include "tests/helpers/field_calls.h"
#include "tests/helpers/scoped_variable.h"

namespace wavefft::test {
namespace {

using namespace client;

// It stands for all devices. A caller's stream is the number of its device, from 1.
class LazyDevice final : public HostDevice {
 public:
  LazyDevice() : HostDevice(*known_traits("host")) {}

  bool obeys_events = true;
  int host_waits = 0;

  // A seed ranks the streams, and the first that can go on always does.
  void run_all(uint32_t seed) {
    std::vector<Work*> order = mapped(streams_, [](auto& entry) { return &entry.second; });
    std::shuffle(order.begin(), order.end(), std::minstd_rand(seed));
    while (any_of(
        order, [](Work* work) { return !work->empty() && work->front()() && (work->pop_front(), true); })) {
    }
  }

  std::vector<std::shared_ptr<const Kernel>> load(const std::vector<KernelSpec>& specs) override {
    std::vector<std::shared_ptr<const Kernel>> kernels = HostDevice::load(specs);
    for (size_t i = 0; i < specs.size(); ++i)
      kernels[i] = std::make_shared<LazyKernel>(*this, kernels[i], specs[i].is_general);
    return kernels;
  }
  void enqueue_copy(void* to, const void* from, size_t bytes, const Device* /*source*/,
                    Stream stream) override {
    enqueue(stream, [=] { std::memcpy(to, from, bytes); });
  }
  void synchronize(Stream /*stream*/) override {
    ++host_waits;
    run_all(1);
  }
  int ordinal_of_stream(Stream stream) override {
    return static_cast<int>(reinterpret_cast<intptr_t>(stream)) - 1;
  }
  Queue queue(Stream stream) override { return {reinterpret_cast<uintptr_t>(stream), 0}; }
  std::shared_ptr<void> private_stream() override { return std::make_shared<char>(); }
  std::unique_ptr<Event> event() override { return std::make_unique<LazyEvent>(*this); }

 private:
  using Work = std::deque<std::function<bool()>>;  // each says whether it is done

  void enqueue(Stream stream, const std::function<void()>& task) {
    streams_[stream].emplace_back([task] { return task(), true; });
  }

  struct LazyKernel final : Kernel {
    LazyKernel(LazyDevice& device, std::shared_ptr<const Kernel> kernel, bool is_general)
        : device(device),
          kernel(std::move(kernel)),
          bytes((is_general ? sizeof(kernels::general::Program) : 0) +
                sizeof(kernels::PassArguments<kernels::max_grid_loops>)) {}
    void launch(uint32_t groups, const void* arguments, Stream stream) const override {
      const Bytes kept(static_cast<const uint8_t*>(arguments),
                       static_cast<const uint8_t*>(arguments) + bytes);
      device.enqueue(stream,
                     [kernel = kernel, groups, kept] { kernel->launch(groups, kept.data(), nullptr); });
    }

    LazyDevice& device;
    std::shared_ptr<const Kernel> kernel;
    size_t bytes;
  };

  struct LazyEvent final : Event {
    explicit LazyEvent(LazyDevice& device) : device(device) {}
    void record(Stream stream) override {
      passed = std::make_shared<bool>(false);
      device.enqueue(stream, [mark = passed] { *mark = true; });
    }
    [[nodiscard]] bool has_passed() const override { return *passed; }
    void hold_back(Stream stream, int /*ordinal*/) const override {
      if (device.obeys_events) device.streams_[stream].emplace_back([mark = passed] { return *mark; });
    }

    LazyDevice& device;
    std::shared_ptr<bool> passed = std::make_shared<bool>(true);
  };

  std::map<Stream, Work> streams_;
};

// Two executions in a row share the plan's work memory.
testing::AssertionResult is_right_later(LazyDevice& device, const FieldCase& test, int devices,
                                        uint32_t seed) {
  return passes(test.problem, [&] {
    const FftPlan plan = plan_fields(test);
    std::deque<FieldTrial> trials;
    std::array<execution_info, 2> infos;
    for (execution_info& info : infos) {
      for (intptr_t number = 1; number <= devices; ++number)
        info.set_stream(reinterpret_cast<Stream>(number));
      trials.emplace_back(test).set_arrays(plan.get(), info.get());
    }
    device.host_waits = 0;
    for (size_t i = 0; i < infos.size(); ++i)
      require_success(execute_fields(plan, trials[i], infos.at(i).get()));
    if (!test.problem.has_energy) {
      EXPECT_EQ(device.host_waits, 0);
      trials[0].verify_nothing_ran();
    }
    device.run_all(seed);
    for (const FieldTrial& trial : trials) trial.verify();
  });
}

TEST(StreamOrder, AnyThatTheEventsAllowGivesTheResult) {
  LazyDevice device;
  const UsingDevice scope(device);
  for (uint32_t seed = 1; seed <= 60; ++seed) {
    const ScopedVariable pieces("WAVEFFT_EXCHANGE_PIECES", seed % 3 == 0 ? "1" : "4");
    const FieldCase test =
        seed % 2 == 0 ? random_field_case(seed, 1, 3) : random_extended_field_case(seed, 1, 3);
    EXPECT_TRUE(is_right_later(device, test, 3, seed)) << to_text(test);
  }
}

TEST(StreamOrder, IsWrongWithoutTheEvents) {
  LazyDevice device;
  const UsingDevice scope(device);
  FieldCase test = even_case("c2c f32 op 12x12x12", 4, 2, 2);
  for (Field& field : test.fields) std::swap(field[1].rank, field[1].device);
  EXPECT_TRUE(is_right_later(device, test, 2, 1));
  device.obeys_events = false;
  EXPECT_FALSE(is_right_later(device, test, 2, 1));
}

}  // namespace
}  // namespace wavefft::test
