// Buffers, work buffers and callbacks.
#include <cstring>

#include "cases/checker/check.h"
#include "cases/generators/generators.h"
#include "common/device_memory.h"
#include "tests/helpers/expectations.h"
#include "tests/helpers/settings.h"

namespace wavefft::client {
namespace {

struct Execution {
  explicit Execution(const std::string& line) : problem(parse_case(line)) {}

  [[nodiscard]] rocfft_status run(std::array<void*, 2> in, std::array<void*, 2> out) const {
    return rocfft_execute(plan.fft(), in.data(), out.data(), info.get());
  }
  [[nodiscard]] rocfft_status run() const { return run(trial.in(), trial.out()); }

  Case problem;
  PlanHandle plan{problem};
  Trial trial{problem};
  execution_info info;
};

void* shifted(void* pointer, size_t bytes) { return static_cast<char*>(pointer) + bytes; }

TEST(Execute, BadBuffersAreRefusedBeforeAnythingIsWritten) {
  const Execution execution("c2c f32 op 64 iplanar oplanar");
  auto in = execution.trial.in(), out = execution.trial.out();
  EXPECT_TRUE(refused(rocfft_execute(nullptr, in.data(), out.data(), nullptr), failure, "plan is NULL"));
  EXPECT_TRUE(
      invalid(rocfft_execute(execution.plan.fft(), nullptr, out.data(), nullptr), "in_buffer is NULL"));
  EXPECT_TRUE(
      invalid(rocfft_execute(execution.plan.fft(), in.data(), nullptr, nullptr), "out_buffer is NULL"));
  EXPECT_TRUE(invalid(execution.run({nullptr, in[1]}, out), "in_buffer[0] is NULL"));
  EXPECT_TRUE(invalid(execution.run(in, {out[0], nullptr}), "out_buffer[1] is NULL"));
  EXPECT_TRUE(invalid(execution.run(in, {shifted(out[0], 2), out[1]}), "not aligned"));
  EXPECT_TRUE(invalid(execution.run(in, in), "out_buffer[0] overlaps in_buffer[0]"));
  EXPECT_TRUE(invalid(execution.run(in, {out[0], out[0]}), "out_buffer[1] overlaps out_buffer[0]"));
  EXPECT_NO_THROW(execution.trial.verify_nothing_ran());
}

TEST(Execute, InPlaceIgnoresTheOutputBuffer) {
  const Execution execution("c2c f32 ip 64");
  ASSERT_EQ(rocfft_execute(execution.plan.fft(), execution.trial.in().data(), nullptr, nullptr), success);
  EXPECT_NO_THROW(execution.trial.verify());
}

TEST(Execute, InfoSettersCheckTheirArguments) {
  const execution_info info;
  void* pointer = &pointer;
  EXPECT_TRUE(invalid(rocfft_execution_info_set_stream(nullptr, nullptr), "info is NULL"));
  EXPECT_TRUE(invalid(rocfft_execution_info_set_work_buffer(nullptr, pointer, 8), "info is NULL"));
  for (const auto set : {rocfft_execution_info_set_load_callback, rocfft_execution_info_set_store_callback}) {
    EXPECT_TRUE(invalid(set(nullptr, &pointer, nullptr, 0), "info is NULL"));
    EXPECT_TRUE(invalid(set(info.get(), &pointer, nullptr, 4), "shared_mem_bytes is 4"));
  }
}

TEST(WorkBuffer, OneThatIsTooSmallIsRefusedBeforeAnythingIsWritten) {
  Execution execution("c2c f32 ip 100003");
  const size_t needed = execution.plan.work_bytes();
  ASSERT_GT(needed, 8U);
  execution.trial.lend_work_buffer(needed - 8, execution.info.get());
  EXPECT_TRUE(refused(execution.run(), rocfft_status_invalid_work_buffer, "needs " + std::to_string(needed)));
  // A NULL buffer leaves the info as it was.
  EXPECT_TRUE(refused(rocfft_execution_info_set_work_buffer(execution.info.get(), nullptr, needed),
                      rocfft_status_invalid_work_buffer, "work_buffer is NULL"));
  EXPECT_EQ(execution.run(), rocfft_status_invalid_work_buffer);
  const DeviceMemory odd = allocate_on_device(needed + 1);
  ASSERT_EQ(rocfft_execution_info_set_work_buffer(execution.info.get(), shifted(odd.get(), 1), needed),
            success);
  EXPECT_TRUE(refused(execution.run(), rocfft_status_invalid_work_buffer, "not aligned"));
  EXPECT_NO_THROW(execution.trial.verify_nothing_ran());

  ASSERT_EQ(rocfft_execution_info_set_work_buffer(execution.info.get(), odd.get(), 0), success);
  ASSERT_EQ(execution.run(), success);
  EXPECT_NO_THROW(execution.trial.verify());
}

TEST(WorkBuffer, TheCallersIsUsedAndMayBeLarger) {
  Execution execution("c2c f32 ip 100003");
  const Bytes garbage(execution.plan.work_bytes() + 4096, 0xFF);
  const wavefft::buffer<uint8_t> work(garbage);
  execution.info.set_work_buffer(work.data(), work.size());
  ASSERT_EQ(execution.run(), success);
  EXPECT_NO_THROW(execution.trial.verify());
  EXPECT_TRUE(work.download() != garbage);
}

TEST(WorkBuffer, IsIgnoredWhenNoneIsNeeded) {
  const Execution execution("c2c f32 op 64");
  ASSERT_EQ(execution.plan.work_bytes(), 0U);
  char unusable = 0;
  require_success(rocfft_execution_info_set_work_buffer(execution.info.get(), &unusable, 1));
  ASSERT_EQ(execution.run(), success);
  EXPECT_NO_THROW(execution.trial.verify());
}

TEST(WorkBuffer, ASecondRunWithAnAutomaticOneGivesTheSameBits) {
  CheckOptions options;
  options.repeat = true;
  EXPECT_TRUE(
      check_all(sampled(expand({"c2c|r2c|c2r f16|f32|f64 op|ip 211|10007|100003|65536|300x200 batch=2"}), 10),
                options));
}

class WithCallbacks : public testing::TestWithParam<Callbacks> {};

TEST_P(WithCallbacks, EachElementPassesThroughOnce) {
  if (uses_gpu()) GTEST_SKIP() << "these callbacks are host functions";
  EXPECT_TRUE(all_pass(
      expand(
          {"c2c|c2c-inv|r2c|c2r f16|f32|f64 op|ip 1|2|64|127|999|1018|4x1|1x8|20x18|9x8x7 batch=3 scale=0.5",
           "c2c|r2c|c2r f32|f64 op|ip 10007|65536|19683|300x200|211x101|40x40x40 batch=2",
           "c2c|r2c|c2r f32 op 64|127|40000 batch=5 is=5 id=1 os=6 od=1 |ioff=3 |ooff=2 |misalign",
           "c2c|r2c f32 op 400 batch=9 id=100"}),
      [callbacks = GetParam()](const Case& problem) { verify_callbacks(problem, callbacks); }));
}

INSTANTIATE_TEST_SUITE_P(Callback, WithCallbacks,
                         testing::Values(Callbacks::load, Callbacks::store, Callbacks::both),
                         [](const auto& test) {
                           return test.index == 0 ? "Load" : test.index == 1 ? "Store" : "Both";
                         });

// Sets a callback that must never be called.
void set_trap(rocfft_execution_info info) {
  void* function = reinterpret_cast<void*>(&std::abort);
  require_success(rocfft_execution_info_set_load_callback(info, &function, nullptr, 0));
}

TEST(Callback, IsRefusedWithPlanarDataUntilItIsCleared) {
  const Execution execution("c2c f32 op 64 oplanar");
  set_trap(execution.info.get());
  EXPECT_TRUE(refused(execution.run(), failure, "callbacks"));
  EXPECT_NO_THROW(execution.trial.verify_nothing_ran());
  require_success(rocfft_execution_info_set_load_callback(execution.info.get(), nullptr, nullptr, 0));
  ASSERT_EQ(execution.run(), success);
  EXPECT_NO_THROW(execution.trial.verify());
}

TEST(Callback, IsRefusedOnNvidia) {
  const char* backend = nullptr;
  require_success(wavefft_get_backend_name(&backend));
  if (std::strcmp(backend, "nvidia") != 0) GTEST_SKIP() << "the back end is " << backend;
  const Execution execution("c2c f32 op 64");
  set_trap(execution.info.get());
  EXPECT_TRUE(refused(execution.run(), failure, "NVIDIA"));
  EXPECT_NO_THROW(execution.trial.verify_nothing_ran());
}

}  // namespace
}  // namespace wavefft::client
