// hipFFT's statuses, work areas and callbacks.
#include <atomic>
#include <cmath>

#include "c_client.h"
#include "cases/generators/generators.h"
#include "common/device_memory.h"
#include "tests/helpers/expectations.h"
#include "tests/helpers/hipfft_calls.h"

namespace wavefft::client {
namespace {

testing::AssertionResult invalid(hipfftResult actual, const std::string& words) {
  return refused(actual, HIPFFT_INVALID_VALUE, words);
}

// A call that is sound until a test changes it.
struct Many {
  int rank = 2;
  std::array<int, 4> n{4, 6, 1, 1}, inembed = n, onembed = n;
  bool has_n = true, has_inembed = true, has_onembed = true;
  int istride = 1, idist = 24, ostride = 1, odist = 24, type = HIPFFT_C2C, batch = 2;

  hipfftResult plan() {
    const Hipfft handle;
    const hipfftResult result = make_plan_many_from_c(
        handle, rank, has_n ? n.data() : nullptr, has_inembed ? inembed.data() : nullptr, istride, idist,
        has_onembed ? onembed.data() : nullptr, ostride, odist, type, batch);
    size_t bytes = 0;
    if (result == HIPFFT_SUCCESS) return hipfftGetSize(handle, &bytes);
    return result;
  }
};

TEST(HipfftStatus, OfTheManyCalls) {
  EXPECT_EQ(Many{}.plan(), HIPFFT_SUCCESS);
  const std::vector<std::tuple<void (*)(Many&), hipfftResult, const char*>> refusals{
      {[](Many& m) { m.type = 5, m.rank = -1; }, HIPFFT_NOT_IMPLEMENTED, "type is 5"},
      {[](Many& m) { m.has_inembed = false, m.batch = 0; }, HIPFFT_INVALID_VALUE, "only inembed"},
      {[](Many& m) { m.has_onembed = false; }, HIPFFT_INVALID_VALUE, "only onembed"},
      {[](Many& m) { m.has_n = false; }, HIPFFT_INVALID_VALUE, "n is NULL"},
      {[](Many& m) { m.rank = -1; }, HIPFFT_INVALID_VALUE, "rank is -1"},
      {[](Many& m) { m.n[1] = -6, m.inembed[0] = 0; }, HIPFFT_INVALID_VALUE, "n[1] is -6"},
      {[](Many& m) { m.istride = -1; }, HIPFFT_INVALID_VALUE, "istride is -1"},
      {[](Many& m) { m.odist = -1, m.has_inembed = m.has_onembed = false; }, HIPFFT_INVALID_VALUE,
       "odist is -1"},
      {[](Many& m) { m.inembed[0] = -1; }, HIPFFT_INVALID_SIZE, "inembed[0]"},
      {[](Many& m) { m.onembed[1] = -2; }, HIPFFT_INVALID_SIZE, "onembed[1]"},
      {[](Many& m) { m.batch = -1; }, HIPFFT_INVALID_SIZE, "batch is -1"},
      {[](Many& m) { m.n[0] = 0; }, HIPFFT_INVALID_SIZE, "a length is 0"},
      {[](Many& m) { m.n[0] = m.n[1] = INT32_MAX; }, HIPFFT_INVALID_SIZE, "2^40"},
      {[](Many& m) { m.rank = 0; }, HIPFFT_INVALID_SIZE, "rank is 0"},
      {[](Many& m) { m.rank = 4; }, HIPFFT_PARSE_ERROR, "rank is 4"},
      {[](Many& m) { m.odist = 1; }, HIPFFT_PARSE_ERROR, "overlaps itself"}};
  for (const auto& [change, status, words] : refusals) {
    Many call;
    change(call);
    EXPECT_TRUE(refused(call.plan(), status, words)) << words;
  }
}

TEST(HipfftStatus, AFailedPlanLeavesAHandleToDestroy) {
  hipfftHandle plan = nullptr;
  EXPECT_TRUE(refused(plan_1d_from_c(&plan, -1, 5, 1), HIPFFT_INVALID_SIZE, "a length is -1"));
  ASSERT_NE(plan, nullptr);
  EXPECT_TRUE(
      refused(hipfftMakePlan1d(plan, 8, HIPFFT_C2C, -1, nullptr), HIPFFT_INVALID_SIZE, "batch is -1"));
  EXPECT_TRUE(
      refused(hipfftMakePlan2d(plan, 8, 0, HIPFFT_C2C, nullptr), HIPFFT_INVALID_SIZE, "a length is 0"));
  EXPECT_TRUE(
      refused(hipfftMakePlan3d(plan, 8, 8, -8, HIPFFT_C2C, nullptr), HIPFFT_INVALID_SIZE, "a length is -8"));
  EXPECT_TRUE(
      refused(hipfftMakePlan2d(plan, 1 << 20, 1 << 19, HIPFFT_Z2Z, nullptr), HIPFFT_ALLOC_FAILED, "bytes"));
  EXPECT_EQ(hipfftDestroy(plan), HIPFFT_SUCCESS);
  EXPECT_TRUE(refused(plan_1d_from_c(&plan, 8, 5, 1), HIPFFT_NOT_IMPLEMENTED, "type is 5"));
  EXPECT_EQ(hipfftDestroy(plan), HIPFFT_SUCCESS);
  EXPECT_EQ(hipfftDestroy(nullptr), HIPFFT_SUCCESS);
  EXPECT_TRUE(invalid(hipfftCreate(nullptr), "plan is NULL"));
  EXPECT_TRUE(invalid(hipfftPlan1d(nullptr, 8, HIPFFT_C2C, 1), "plan is NULL"));
}

TEST(HipfftStatus, OfCallsInTheWrongState) {
  const Hipfft blank, planned(hipfftPlan1d, 8, HIPFFT_C2C, 1);
  size_t bytes = 0;
  int gpu = 0;
  void* pointer = &bytes;
  for (const hipfftResult result : {hipfftMakePlan1d(nullptr, 8, HIPFFT_C2C, 1, &bytes),
                                    hipfftExtPlanScaleFactor(nullptr, 2), hipfftXtSetGPUs(nullptr, 1, &gpu),
                                    hipfftGetSize(nullptr, &bytes), hipfftSetWorkArea(nullptr, pointer),
                                    hipfftXtSetCallback(nullptr, &pointer, HIPFFT_CB_LD_COMPLEX, nullptr)})
    EXPECT_TRUE(refused(result, HIPFFT_INVALID_PLAN, "plan is NULL"));
  for (hipfftHandle plan : {blank.get(), hipfftHandle{}}) {
    const char* const why = plan == nullptr ? "plan is NULL" : "has no plan";
    EXPECT_TRUE(refused(hipfftXtExec(plan, pointer, pointer, HIPFFT_FORWARD), HIPFFT_INVALID_PLAN, why));
    EXPECT_TRUE(refused(typed_exec(plan, Case{}, pointer, pointer), HIPFFT_INVALID_PLAN, why));
  }
  EXPECT_TRUE(refused(hipfftSetStream(nullptr, nullptr), HIPFFT_INVALID_PLAN, "plan is NULL"));
  EXPECT_EQ(hipfftSetAutoAllocation(planned, 0), HIPFFT_SUCCESS);
  for (const double scale : {NAN, INFINITY})
    EXPECT_TRUE(invalid(hipfftExtPlanScaleFactor(blank, scale), "must be finite"));
}

TEST(HipfftStatus, OfQueries) {
  EXPECT_TRUE(invalid(hipfftGetVersion(nullptr), "version is NULL"));
  EXPECT_TRUE(invalid(hipfftGetProperty(HIPFFT_MAJOR_VERSION, nullptr), "value is NULL"));
  int value = -1;
  EXPECT_TRUE(invalid(get_property_from_c(3, &value), "type is 3"));
  for (const auto& [part, expected] : {std::pair{0, 1}, {1, 0}, {2, 32}}) {
    EXPECT_EQ(get_property_from_c(part, &value), HIPFFT_SUCCESS);
    EXPECT_EQ(value, expected);
  }
}

TEST(HipfftStatus, ARefusedExecutionWritesNothing) {
  const Case problem = parse_case("r2c f32 op 4 batch=2 id=4 od=3");
  int n = 4, bins = 3;
  const Hipfft plan(hipfftPlanMany, 1, &n, &n, 1, 4, &bins, 1, 3, HIPFFT_R2C, 2),
      complex(hipfftPlan1d, 2, HIPFFT_C2C, 1);
  const Trial trial(problem);
  void *in = trial.in()[0], *out = trial.out()[0];
  EXPECT_TRUE(
      refused(typed_exec(plan, problem, in, in), HIPFFT_INVALID_PLAN, "does not allow a transform in place"));
  EXPECT_TRUE(invalid(typed_exec(plan, problem, nullptr, out), "the input is NULL"));
  EXPECT_TRUE(invalid(hipfftXtExec(plan, in, nullptr, HIPFFT_FORWARD), "the output is NULL"));
  EXPECT_TRUE(invalid(hipfftXtExec(plan, static_cast<char*>(in) + 1, out, HIPFFT_FORWARD), "not aligned"));
  for (const Case& other : expand({"c2c|c2r f32 op 4", "r2c f64 op 4"}))
    EXPECT_TRUE(refused(typed_exec(plan, other, in, out), HIPFFT_INVALID_PLAN, "another kind or precision"));
  EXPECT_TRUE(
      invalid(hipfftExecC2C(complex, static_cast<hipfftComplex*>(in), static_cast<hipfftComplex*>(out), 0),
              "direction is 0"));
  EXPECT_NO_THROW(trial.verify_nothing_ran());
  EXPECT_TRUE(computes(plan, problem));
}

TEST(HipfftStatus, OfTheExtendedTypes) {
  EXPECT_EQ(xt_size_from_c(HIP_R_16F, HIP_C_16F, HIP_C_16F), HIPFFT_SUCCESS);
  EXPECT_TRUE(refused(xt_size_from_c(3, HIP_C_32F, HIP_C_32F), HIPFFT_NOT_IMPLEMENTED, "inputType is 3"));
  EXPECT_TRUE(invalid(xt_size_from_c(HIP_C_32F, HIP_C_64F, HIP_C_32F), "outputType"));
  EXPECT_TRUE(invalid(xt_size_from_c(HIP_R_32F, HIP_R_32F, HIP_C_32F), "both real"));
  EXPECT_TRUE(invalid(xt_size_from_c(HIP_R_32F, HIP_C_32F, HIP_R_32F), "executionType"));
  EXPECT_TRUE(invalid(xt_size_from_c(HIP_C_16F, HIP_C_16F, HIP_C_32F), "executionType"));
}

TEST(HipfftStatus, OfWhatIsNotImplemented) {
  const Hipfft plan;
  EXPECT_EQ(hipfftXtSetJITCallback(plan, nullptr, nullptr, 0, HIPFFT_CB_LD_REAL, nullptr), HIPFFT_SUCCESS);
  EXPECT_TRUE(
      invalid(hipfftXtSetJITCallback(plan, "load", nullptr, 4, HIPFFT_CB_LD_REAL, nullptr), "all be given"));
  EXPECT_TRUE(refused(hipfftXtSetJITCallback(plan, "load", "code", 4, HIPFFT_CB_LD_REAL, nullptr),
                      HIPFFT_NOT_IMPLEMENTED, "SPIR-V"));
}

TEST(HipfftWork, ShortTransformsNeedNone) {
  for (const auto& [type, length, batch] : {std::tuple{HIPFFT_C2C, 1024, 1},
                                            {HIPFFT_Z2Z, 1024, 1000},
                                            {HIPFFT_R2C, 256, 1},
                                            {HIPFFT_D2Z, 256, 1000},
                                            {HIPFFT_C2R, 2048, 1},
                                            {HIPFFT_Z2D, 2048, 1000}}) {
    size_t bytes = 1;
    EXPECT_EQ(hipfftEstimate1d(length, type, batch, &bytes), HIPFFT_SUCCESS);
    EXPECT_EQ(bytes, 0) << type;
  }
  EXPECT_EQ(hipfftSetWorkArea(Hipfft(hipfftPlan1d, 8, HIPFFT_C2C, 1), nullptr), HIPFFT_SUCCESS);
}

TEST(HipfftWork, EstimatesAreExactAndAnyAreaServes) {
  const Case problem = parse_case("c2c f32 ip 100003");
  int n = 100003;
  long long wide = n;
  const Hipfft plan;
  size_t bytes = 0;
  std::array<size_t, 11> sizes{};
  size_t* size = sizes.data();
  require_success(hipfftEstimate1d(n, HIPFFT_C2C, 1, size++));
  require_success(hipfftEstimate2d(1, n, HIPFFT_C2C, size++));
  require_success(hipfftEstimate3d(1, n, 1, HIPFFT_C2C, size++));
  require_success(hipfftEstimateMany(1, &n, nullptr, 1, 0, nullptr, 1, 0, HIPFFT_C2C, 1, size++));
  require_success(hipfftGetSize1d(plan, n, HIPFFT_C2C, 1, size++));
  require_success(hipfftGetSize2d(nullptr, n, 1, HIPFFT_C2C, size++));
  require_success(hipfftGetSize3d(plan, 1, 1, n, HIPFFT_C2C, size++));
  require_success(hipfftGetSizeMany(plan, 1, &n, nullptr, 1, 0, nullptr, 1, 0, HIPFFT_C2C, 1, size++));
  require_success(hipfftGetSizeMany64(plan, 1, &wide, nullptr, 1, 0, nullptr, 1, 0, HIPFFT_C2C, 1, size++));
  require_success(hipfftXtGetSizeMany(plan, 1, &wide, nullptr, 1, 0, HIP_C_32F, nullptr, 1, 0, HIP_C_32F, 1,
                                      size++, HIP_C_32F));
  require_success(hipfftSetAutoAllocation(plan, 0));
  require_success(hipfftMakePlan1d(plan, n, HIPFFT_C2C, 1, &bytes));
  require_success(hipfftGetSize(plan, size));
  ASSERT_GT(bytes, 0);
  for (const size_t estimate : sizes) EXPECT_EQ(estimate, bytes);

  EXPECT_TRUE(computes(plan, problem)) << "with no area";
  const GuardedBuffer area("work area", bytes, 256, 0, input_filler, {});
  area.upload();
  void* pointer = area.device();
  require_success(hipfftXtSetWorkArea(plan, &pointer));
  EXPECT_TRUE(computes(plan, problem));
  EXPECT_NE(area.download(), area.initial()) << "the area was not used";
  require_success(hipfftSetWorkArea(plan, nullptr));
  area.upload();
  EXPECT_TRUE(computes(plan, problem));
  EXPECT_EQ(area.download(), area.initial()) << "the area was taken back";
}

TEST(HipfftCallback, MustNameItsSidesType) {
  const Hipfft plan(hipfftPlan1d, 8, HIPFFT_R2C, 1);
  void* function = reinterpret_cast<void*>(&std::abort);
  for (const auto type :
       {HIPFFT_CB_LD_COMPLEX, HIPFFT_CB_LD_REAL_DOUBLE, HIPFFT_CB_ST_REAL, HIPFFT_CB_UNDEFINED}) {
    EXPECT_TRUE(invalid(hipfftXtSetCallback(plan, &function, type, nullptr), "cbtype is"));
    EXPECT_TRUE(invalid(hipfftXtClearCallback(plan, type), "cbtype is"));
  }
  EXPECT_EQ(hipfftXtSetCallbackSharedSize(plan, HIPFFT_CB_LD_REAL, 0), HIPFFT_SUCCESS);
  EXPECT_TRUE(invalid(hipfftXtSetCallbackSharedSize(plan, HIPFFT_CB_LD_REAL, 8), "sharedSize is 8"));
  const char* backend = nullptr;
  require_success(wavefft_get_backend_name(&backend));
  if (std::string(backend) != "nvidia") return;
  EXPECT_TRUE(refused(hipfftXtSetCallback(plan, &function, HIPFFT_CB_LD_REAL, nullptr),
                      HIPFFT_NOT_IMPLEMENTED, "NVIDIA"));
  EXPECT_TRUE(computes(plan, parse_case("r2c f32 op 8")));
}

TEST(HipfftCallback, RunsOnceForEachElementUntilItIsCleared) {
  if (uses_gpu()) GTEST_SKIP() << "the callbacks are host functions";
  const hipfftCallbackLoadR load = [](void* data, size_t offset, void* calls, void* /*shared*/) {
    ++*static_cast<std::atomic<int>*>(calls);
    return 2 * static_cast<float*>(data)[offset];
  };
  const hipfftCallbackStoreC store = [](void* data, size_t offset, hipfftComplex value, void* calls,
                                        void* /*shared*/) {
    ++*static_cast<std::atomic<int>*>(calls);
    static_cast<hipfftComplex*>(data)[offset] = {-value.x, -value.y};
  };
  std::atomic<int> loads{0}, stores{0};
  std::array<void*, 2> functions{reinterpret_cast<void*>(load), reinterpret_cast<void*>(store)},
      data{&loads, &stores};
  const Hipfft plan(hipfftPlan2d, 300, 200, HIPFFT_R2C);
  require_success(hipfftXtSetCallback(plan, functions.data(), HIPFFT_CB_LD_REAL, data.data()));
  require_success(hipfftXtSetCallback(plan, &functions[1], HIPFFT_CB_ST_COMPLEX, &data[1]));
  EXPECT_TRUE(computes(plan, parse_case("r2c f32 ip 200x300 scale=-2")));
  require_success(hipfftXtClearCallback(plan, HIPFFT_CB_LD_REAL));
  EXPECT_TRUE(computes(plan, parse_case("r2c f32 op 200x300 scale=-1")));
  require_success(hipfftXtClearCallback(plan, HIPFFT_CB_ST_COMPLEX));
  EXPECT_TRUE(computes(plan, parse_case("r2c f32 op 200x300")));
  EXPECT_EQ(loads, 200 * 300);
  EXPECT_EQ(stores, 2 * 101 * 300);
}

}  // namespace
}  // namespace wavefft::client
