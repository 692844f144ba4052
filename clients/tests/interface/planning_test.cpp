// Efforts and the cache, through the C interfaces.
#include "cases/checker/check.h"
#include "cases/generators/generators.h"
#include "common/device_memory.h"
#include "tests/helpers/expectations.h"
#include "tests/helpers/scoped_variable.h"
#include "tests/helpers/settings.h"

namespace wavefft::client {
namespace {

TEST(Effort, InstantPlansAreRight) {
  if (!uses_gpu()) GTEST_SKIP() << "on the host, they are the default ones";
  const ScopedVariable effort("WAVEFFT_EFFORT", "instant");
  Cases cases = expand({"c2c|r2c|c2r f32|f64 ip|op 65536|100003|177147|300x200|50x60x70 batch=2"});
  for (uint64_t i = 0; i < 10 * settings().random_problems; ++i)
    cases.push_back(random_transform((settings().seed << 33) + i, 1 << 16));
  EXPECT_TRUE(check_all(cases));
  EXPECT_TRUE(check_all(random_extended(settings().seed << 34, 4 * settings().random_problems, 1 << 14)));
}

TEST(Effort, MeasuredPlansAreRight) {
  const ScopedVariable effort("WAVEFFT_EFFORT", "measure");
  EXPECT_TRUE(check_all(expand(
      {"c2c f32 ip 60 batch=100 ioff=2 ooff=2", "complex f64 op 70x50 oplanar", "c2r f16 op 16 batch=9"})));
  EXPECT_TRUE(check_all(expand({"real-correlate f32 op 64/s-1,1,1/i40+0c loop:5"})));
}

TEST(Effort, ASetterOverridesTheVariable) {
  const ScopedVariable effort("WAVEFFT_EFFORT", "patient");
  const Case problem = parse_case("c2c f32 ip 8");
  const Description description = rocfft_description(problem);
  FftPlan plan;
  EXPECT_TRUE(refused(try_plan(problem, description.get(), plan), failure, "WAVEFFT_EFFORT is 'patient'"));
  EXPECT_TRUE(invalid(wavefft_plan_description_set_effort(nullptr, wavefft_effort_default), "is NULL"));
  EXPECT_EQ(wavefft_plan_description_set_effort(description.get(), wavefft_effort_recall), success);
  EXPECT_EQ(try_plan(problem, description.get(), plan), success);
  EXPECT_NO_THROW(wavefft::plan(describe(parse_case("forward f32 op 8")).set_effort(wavefft_effort_default)));
}

// Bluestein's algorithm needs about 1.6 MB for each of these transforms.
constexpr const char* needs_work = "c2c f32 ip 100003 batch=40";

TEST(WorkBudget, BoundsTheWorkBufferHoweverItIsSpelt) {
  const Case problem = parse_case(needs_work);
  constexpr size_t budget = size_t{8} << 20;
  EXPECT_GT(PlanHandle(problem).work_bytes(), budget);
  for (const char* spelling : {"8388608", "8M", "8m", "8MiB", " 8 MiB ", "8192K", "8388608B"}) {
    const ScopedVariable variable("WAVEFFT_WORK_BUDGET", spelling);
    EXPECT_LE(PlanHandle(problem).work_bytes(), budget) << spelling;
    EXPECT_GT(PlanHandle(problem).work_bytes(), budget / 2) << spelling;
  }
  const ScopedVariable variable("WAVEFFT_WORK_BUDGET", "0");
  EXPECT_LT(PlanHandle(problem).work_bytes(), size_t{2} << 20);
  EXPECT_TRUE(check(parse_case("c2c f32 ip 100003 batch=3")));
}

TEST(WorkBudget, ASetterOverridesTheVariable) {
  const Case problem = parse_case(needs_work);
  const Description description = rocfft_description(problem);
  FftPlan plan;
  for (const char* unclear : {"8MB", "-1", "1.5G", "lots", "99999999999999999999"}) {
    const ScopedVariable variable("WAVEFFT_WORK_BUDGET", unclear);
    EXPECT_TRUE(refused(try_plan(problem, description.get(), plan), failure, "WAVEFFT_WORK_BUDGET is '"));
  }
  const ScopedVariable variable("WAVEFFT_WORK_BUDGET", "lots");
  EXPECT_TRUE(invalid(wavefft_plan_description_set_work_budget(nullptr, 0), "is NULL"));
  EXPECT_TRUE(invalid(wavefft_problem_set_work_budget(nullptr, 0), "is NULL"));
  const auto work_within = [&](size_t budget) {
    require_success(wavefft_plan_description_set_work_budget(description.get(), budget));
    require_success(try_plan(problem, description.get(), plan));
    const size_t bytes = PlanHandle(std::move(plan)).work_bytes();
    EXPECT_EQ(wavefft::plan(describe(parse_case("forward f32 ip 100003 loop:40")).set_work_budget(budget))
                  .work_bytes(),
              bytes);
    return bytes;
  };
  EXPECT_LE(work_within(4 << 20), size_t{4} << 20);
  EXPECT_GT(work_within(SIZE_MAX), size_t{8} << 20);
}

std::string serialized() {
  void* buffer = nullptr;
  size_t size = 0;
  require_success(rocfft_cache_serialize(&buffer, &size));
  std::string bytes(static_cast<const char*>(buffer), size);
  require_success(rocfft_cache_buffer_free(buffer));
  return bytes;
}

TEST(Cache, SerialisesAndRefusesDamage) {
  ASSERT_EQ(rocfft_setup(), success);
  const std::string before = serialized();
  const ScopedVariable effort("WAVEFFT_EFFORT", "measure");
  EXPECT_TRUE(check(parse_case("c2c f64 op 6 batch=77")));
  std::string after = serialized();
  EXPECT_NE(after, before);

  EXPECT_EQ(rocfft_cache_deserialize(after.data(), after.size()), success);
  EXPECT_EQ(serialized(), after);
  EXPECT_TRUE(refused(rocfft_cache_deserialize(after.data(), after.size() - 1), failure, "damaged"));
  EXPECT_TRUE(refused(rocfft_cache_deserialize("SQLite format 3, and more", 25), failure, "not a cache"));
  after[8] = 2;
  EXPECT_TRUE(refused(rocfft_cache_deserialize(after.data(), after.size()), failure, "version 2"));
  EXPECT_EQ(rocfft_cleanup(), success);
}

}  // namespace
}  // namespace wavefft::client
