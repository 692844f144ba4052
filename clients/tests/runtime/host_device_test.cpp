#include "device/host/host_device.h"

#include <gtest/gtest.h>
#include <sched.h>

#include <algorithm>
#include <future>
#include <mutex>
#include <set>
#include <thread>

#include "support/error.h"
#include "support/thread_pool.h"
#include "tests/helpers/threads.h"

namespace wavefft::test {
namespace {

using namespace std::chrono_literals;

template <class Body>
void launch(uint32_t groups, Body body) {
  const auto general = [&](const void*, uint32_t group, void* shared) { body(group, shared); };
  HostDevice(*known_traits("host")).load({{"", 1, 10000, general}}).at(0)->launch(groups, nullptr, nullptr);
}

size_t threads_of_a_slow_launch(uint32_t groups = 200) {
  std::mutex mutex;
  std::set<std::thread::id> threads;
  launch(groups, [&](uint32_t, void*) {
    std::this_thread::sleep_for(1ms);
    const std::lock_guard lock(mutex);
    threads.insert(std::this_thread::get_id());
  });
  return threads.size();
}

TEST(HostDevice, RunsEachGroupOnceForManyCallersAtATime) {
  client::on_threads(8, [](size_t caller) {
    for (uint32_t groups = caller; groups < 3000; groups += 37) {
      std::vector<int> calls(groups);
      launch(groups, [&](uint32_t group, void* shared) {
        calls.at(group) += reinterpret_cast<uintptr_t>(shared) % 64 == 0;
      });
      EXPECT_EQ(std::count(calls.begin(), calls.end(), 1), groups);
    }
  });
}

TEST(HostDevice, PassesOnAnExceptionAndStillWorks) {
  const auto failing = [](uint32_t group, void*) { require(group != 777, Fault::failure, "planned"); };
  EXPECT_THROW(launch(1000, failing), Error);
  EXPECT_GE(threads_of_a_slow_launch(), std::min(usable_processors(), 2));
}

TEST(HostDevice, KeepsASmallGridOnTheCallingThread) { EXPECT_EQ(threads_of_a_slow_launch(8), 1); }

TEST(HostDevice, KeepsToTheAffinityMask) {
  std::thread([] {
    cpu_set_t one{};
    CPU_SET(sched_getcpu(), &one);
    ASSERT_EQ(sched_setaffinity(0, sizeof one, &one), 0);
    EXPECT_EQ(threads_of_a_slow_launch(), 1);
  }).join();
}

TEST(HostDevice, UsesThreadsAgainAfterAFork) {
  const size_t least = std::min(usable_processors(), 2);
  ASSERT_GE(threads_of_a_slow_launch(), least);
  EXPECT_EXIT(std::exit(threads_of_a_slow_launch() >= least ? 0 : 1), testing::ExitedWithCode(0), "");
}

TEST(HostDevice, GivesEachThreadItsOwnQueue) {
  HostDevice device(*known_traits("host"));
  const auto queue = [&] { return device.queue(nullptr).stream; };
  EXPECT_NE(queue(), std::async(std::launch::async, queue).get());
}

TEST(HostDevice, RefusesMoreMemoryThanItHas) {
  HostDevice device(*known_traits("host"));
  EXPECT_THROW(device.allocate(device.memory_bytes() + 1), Error);
}

TEST(CurrentDevice, FollowsTheVariableAndNeverTakesTheHostForAGpu) {
  const auto vendor_with = [](const char* backend) -> std::optional<Vendor> {
    setenv("WAVEFFT_BACKEND", backend, 1);
    try {
      return current_device().traits().vendor;
    } catch (const Error&) {
      return std::nullopt;
    }
  };
  EXPECT_EQ(vendor_with("host"), Vendor::host);
  EXPECT_NE(vendor_with("gpu"), Vendor::host);
  EXPECT_EQ(vendor_with("cpu"), std::nullopt);
  unsetenv("WAVEFFT_BACKEND");
}

}  // namespace
}  // namespace wavefft::test
