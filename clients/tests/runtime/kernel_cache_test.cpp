#include "cache/kernel_cache.h"

#include <gtest/gtest.h>

#include <atomic>
#include <future>
#include <thread>

#include "tests/helpers/threads.h"

namespace wavefft::test {
namespace {

using Ids = std::vector<std::string>;
using namespace std::chrono_literals;

std::vector<CompiledKernel> named(const Ids& ids) {
  std::vector<CompiledKernel> kernels;
  for (const std::string& id : ids) kernels.push_back({nullptr, id});
  return kernels;
}

TEST(KernelCache, CompilesOnlyWhatIsMissingAndAllOfItTogether) {
  std::vector<Ids> programs;
  KernelCache cache([&](const Ids& ids) { return named(programs.emplace_back(ids)); });
  cache.get({"a"});
  std::string symbols;
  for (const CompiledKernel& kernel : cache.get({"b", "a", "c", "b"})) symbols += kernel.symbol;
  EXPECT_EQ(symbols, "bacb");
  EXPECT_EQ(programs, (std::vector<Ids>{{"a"}, {"b", "c"}}));
}

TEST(KernelCache, ThreadsThatWantTheSameKernelsCompileThemOnce) {
  std::atomic<size_t> compiled{0};
  KernelCache cache([&](const Ids& ids) {
    compiled += ids.size();
    std::this_thread::sleep_for(20ms);
    return named(ids);
  });
  client::on_threads(16, [&](size_t i) {
    const Ids ids{std::to_string(i % 5), std::to_string((i + 1) % 5)};
    EXPECT_EQ(cache.get(ids).at(1).symbol, ids[1]);
  });
  EXPECT_EQ(compiled, 5);
}

TEST(KernelCache, ASlowFailureHoldsUpAndFailsNoOtherKernel) {
  std::promise<void> started, may_fail;
  KernelCache cache([&](const Ids& ids) {
    if (ids.front() != "bad") return named(ids);
    started.set_value();
    may_fail.get_future().wait();
    throw std::runtime_error("bad kernel");
  });
  auto failing = std::async(std::launch::async, [&] { return cache.get({"bad", "shared"}); });
  started.get_future().wait();
  auto waiting = std::async(std::launch::async, [&] { return cache.get({"shared"}); });
  EXPECT_EQ(cache.get({"other"}).at(0).symbol, "other");
  EXPECT_EQ(waiting.wait_for(20ms), std::future_status::timeout);
  may_fail.set_value();
  EXPECT_THROW(failing.get(), std::runtime_error);
  EXPECT_EQ(waiting.get().at(0).symbol, "shared");
}

}  // namespace
}  // namespace wavefft::test
