// Starting on the general kernels and changing over, on a device whose compiler the tests control.
#include "engine/changeover.h"

#include <gtest/gtest.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cmath>
#include <cstring>
#include <list>
#include <set>
#include <thread>

#include "cases/problem_of.h"
#include "device/host/host_device.h"
#include "engine/engine.h"
#include "support/error.h"
#include "support/lifetime.h"
#include "tests/helpers/threads.h"

namespace wavefft::test {
namespace {

using Clock = std::chrono::steady_clock;

// The library's threads may use it after a test has ended, so it is never destroyed.
class SlowCompiler final : public HostDevice {
 public:
  SlowCompiler() : HostDevice(*known_traits("gfx942")) {}

  bool has_at_hand(const std::vector<KernelSpec>& specs) override {
    const std::lock_guard lock(mutex_);
    return all_of(specs, [&](const KernelSpec& spec) {
      return spec.is_general ? ships_kernels : compiled_.count(spec.text()) != 0;
    });
  }
  [[nodiscard]] bool can_compile_aside() const override { return true; }
  std::function<void()> compile_aside(const std::vector<KernelSpec>& specs) override {
    const std::lock_guard lock(mutex_);
    requests_.push_back(specs.front().text());
    return [this, specs] {
      std::unique_lock waiting(mutex_);
      opened_.wait(waiting, [&] { return is_open_; });
      require(!fails, Fault::failure, "the compiler is broken");
      for (const KernelSpec& spec : specs) compiled_.insert(spec.text());
    };
  }

  void let_compiles_end() {
    const std::lock_guard lock(mutex_);
    is_open_ = true;
    opened_.notify_all();
  }
  std::vector<std::string> requests() {
    const std::lock_guard lock(mutex_);
    return requests_;
  }

  std::atomic<bool> fails{false};
  bool ships_kernels = true;

 private:
  std::mutex mutex_;
  std::condition_variable opened_;
  bool is_open_ = false;
  std::set<std::string> compiled_;
  std::vector<std::string> requests_;
};

// The limit only keeps a broken test from hanging.
bool comes_true(const std::function<bool()>& condition) {
  const Clock::time_point limit = Clock::now() + std::chrono::seconds(60);
  while (!condition() && Clock::now() < limit) std::this_thread::sleep_for(std::chrono::milliseconds(1));
  return condition();
}

bool is_general(const Executable& plan) { return plan.text().find("kernels: general") != std::string::npos; }

// Of an out-of-place transform with at most so many scalars on either side.
std::vector<float> result_of(const Executable& plan, size_t scalars = 1 << 16) {
  std::vector<float> in(scalars), out(scalars);
  for (size_t i = 0; i < scalars; ++i) in[i] = std::sin(static_cast<float>(i));
  void *source = in.data(), *target = out.data();
  plan.execute(&source, &target, {});
  return out;
}

class ChangingOver : public testing::Test {
 protected:
  ~ChangingOver() override { device.let_compiles_end(); }

  std::unique_ptr<const Executable> plan_of(const std::string& line, Effort effort = Effort::standard) {
    return built(scheduled(client::problem_of(line), device, {effort}));
  }

  SlowCompiler& device = everlasting<std::list<SlowCompiler>>().emplace_back();
};

TEST_F(ChangingOver, KeepsTheBitsAndTheWorkSizeWhileTwoThreadsExecute) {
  const auto plan = plan_of("c2c f32 op 10007 batch=3");
  ASSERT_TRUE(is_general(*plan));
  const size_t work_bytes = plan->work_bytes();
  const std::vector<float> first = result_of(*plan);
  client::on_threads(2, [&](size_t thread) {
    const Clock::time_point limit = Clock::now() + std::chrono::seconds(60);
    for (int run = 0, afterwards = 0; afterwards < 3 && Clock::now() < limit; ++run) {
      if (thread == 0 && run == 3) device.let_compiles_end();
      afterwards += is_general(*plan) ? 0 : 1;
      EXPECT_EQ(std::memcmp(result_of(*plan).data(), first.data(), first.size() * sizeof(float)), 0);
    }
  });
  EXPECT_FALSE(is_general(*plan));
  EXPECT_EQ(plan->work_bytes(), work_bytes);
  EXPECT_EQ(device.requests().size(), 1U);
  EXPECT_FALSE(is_general(*plan_of("c2c f32 op 10007 batch=3", Effort::instant)));
}

TEST_F(ChangingOver, CompilesNothingForAPlanThatRunsOnceOrIsInstant) {
  device.let_compiles_end();
  const auto once = plan_of("c2c f32 op 70"), instant = plan_of("c2c f32 op 71", Effort::instant),
             twice = plan_of("c2c f32 op 72");
  for (const Executable* plan : {once.get(), instant.get(), instant.get(), twice.get(), twice.get()})
    result_of(*plan);
  ASSERT_TRUE(comes_true([&] { return !is_general(*twice); }));
  EXPECT_EQ(device.requests().size(), 1U);
  EXPECT_TRUE(is_general(*once) && is_general(*instant));
}

TEST_F(ChangingOver, CompilesForAPlanThatIsMadeAndDestroyedAgainAndAgain) {
  device.let_compiles_end();
  EXPECT_TRUE(comes_true([&] {
    const auto plan = plan_of("c2c f32 op 74");
    const bool starts_general = is_general(*plan);
    result_of(*plan);
    return !starts_general;
  }));
}

TEST_F(ChangingOver, CompilesFirstWhatHasLostTheMost) {
  // These keep all of the library's threads waiting.
  std::vector<std::unique_ptr<const Executable>> plans;
  for (int length = 80; length < 90; ++length) {
    plans.push_back(plan_of("c2c f32 op " + std::to_string(length)));
    for (int run = 0; run < (length == 89 ? 100 : 2); ++run) result_of(*plans.back());
  }
  device.let_compiles_end();
  ASSERT_TRUE(comes_true([&] { return !any_of(plans, [](const auto& plan) { return is_general(*plan); }); }));
  const std::string busiest =
      scheduled(plans.back()->problem(), device, {}).schedule.launches[0].kernel.text();
  const std::vector<std::string> requests = device.requests();
  EXPECT_LT(std::find(requests.begin(), requests.end(), busiest) - requests.begin(), 8);
}

TEST_F(ChangingOver, AFailedCompileIsReportedOnceAndLeavesThePlanRunning) {
  static std::atomic<int> reports{0};
  on_background_failure(
      [](const std::string& cause) { reports += cause == "the compiler is broken" ? 1 : 0; });
  device.fails = true;
  device.let_compiles_end();
  const auto plan = plan_of("r2c f32 op 90");
  const std::vector<float> first = result_of(*plan);
  result_of(*plan);
  ASSERT_TRUE(comes_true([] { return reports == 1; }));
  EXPECT_TRUE(is_general(*plan));
  EXPECT_EQ(result_of(*plan), first);
}

TEST_F(ChangingOver, APlanWaitsIfItsEffortSaysSoOrNoGeneralKernelsAreThere) {
  EXPECT_FALSE(is_general(*plan_of("c2c f32 op 91", Effort::compile)));
  device.ships_kernels = false;
  EXPECT_FALSE(is_general(*plan_of("c2c f32 op 92")));
  EXPECT_TRUE(is_general(*plan_of("c2c f32 op 92", Effort::instant)));
}

TEST_F(ChangingOver, APlanOnLargeDataAsksBeforeItRuns) {
  const auto plan = plan_of("c2c f32 op 1024 batch=8192");
  EXPECT_TRUE(comes_true([&] { return device.requests().size() == 1; }));
  device.let_compiles_end();
  EXPECT_TRUE(comes_true([&] { return !is_general(*plan); }));
}

TEST(Forking, AChildPlansWhileItsParentsThreadsDo) {
  HostDevice device(*known_traits("gfx942"));
  const auto plan = [&](int length) {
    return built(scheduled(client::problem_of("c2c f32 op " + std::to_string(length)), device, {}));
  };
  std::atomic<bool> done{false};
  plan(2);
  client::on_threads(3, [&](size_t thread) {
    for (int i = 0; thread != 0 && !done; ++i) plan(100 + i % 4);
    for (int child = 0; thread == 0 && child < 300 && !done; ++child) {
      const pid_t forked = fork();
      if (forked == 0) {
        alarm(20);
        result_of(*plan(100), 200);
        _exit(0);
      }
      int status = -1;
      waitpid(forked, &status, 0);
      EXPECT_EQ(status, 0) << "child " << child;
      done = status != 0;
    }
    done = true;
  });
}

}  // namespace
}  // namespace wavefft::test
