// Replays calls that were transcribed from the sources of programs that use hipFFT and rocFFT. None of those
// programs runs here. Each line spells out the layout that the caller means, independently of the arguments.
#include "cases/checker/tasks.h"
#include "cases/generators/generators.h"
#include "tests/helpers/own_stream.h"
// After HIP's names, which it uses.
#include "tests/helpers/hipfft_calls.h"

namespace wavefft::client {
namespace {

// The arguments of a "Many" call. No embeds stand for NULL.
template <class Int>
struct Many {
  std::string lines;
  std::vector<Int> n, inembed;
  Int istride, idist;
  std::vector<Int> onembed;
  Int ostride, odist, batch;

  static Int* or_null(std::vector<Int>& values) { return values.empty() ? nullptr : values.data(); }

  template <class Function, class Handle, class... More>
  hipfftResult call(Function function, Handle handle, hipfftType type, More... more) {
    return function(handle, static_cast<int>(n.size()), n.data(), or_null(inembed), istride, idist,
                    or_null(onembed), ostride, odist, type, batch, more...);
  }
};

template <class Int, class Check>
void check_each(const std::vector<Many<Int>>& calls, Check check_one) {
  std::vector<Task> tasks;
  for (const Many<Int>& call : calls) {
    for (const Case& problem : expand({call.lines})) {
      tasks.push_back(
          {problem.points(), 0, [=] { return passes(problem, [&] { check_one(call, problem); }); }});
    }
  }
  EXPECT_TRUE(run_all(tasks));
}

// As a framework's allocator would: garbage of just the size asked for, and NULL for none.
buffer<uint8_t> work_area(size_t bytes) { return buffer<uint8_t>(Bytes(bytes, 0xFF)); }

void verify_on(const OwnStream& stream, hipfftHandle plan, const Case& problem) {
  const Trial trial(problem);
  require_success(hipfftSetStream(plan, stream.handle()));
  require_success(typed_exec(plan, problem, trial.in()[0], trial.out()[0]));
  stream.synchronize();
  trial.verify();
}

TEST(Hipfft, EachWayToPlanServesBothPlacementsAndDirections) {
  for (const char* kinds : {"c2c|c2c-inv", "r2c", "c2r"}) {
    for (const char* precision : {" f32 ", " f64 "}) {
      const std::string start = std::string(kinds) + precision + "op|ip ";
      const hipfftType type = hipfft_type(expand({start + "1"})[0]);
      const Hipfft line(hipfftPlan1d, 90, type, 3), plane(hipfftPlan2d, 5, 12, type),
          cube(hipfftPlan3d, 3, 4, 7, type);
      for (const auto& [plan, shape] :
           {std::pair{line.get(), "90 batch=3"}, {plane.get(), "12x5"}, {cube.get(), "7x4x3"}}) {
        for (const Case& problem : expand({start + shape})) EXPECT_TRUE(computes(plan, problem));
      }
    }
  }
}

TEST(Hipfft, TheScaleFactorAppliesInBothDirections) {
  const Hipfft plan;
  require_success(hipfftExtPlanScaleFactor(plan, -0.25));
  require_success(hipfftMakePlan2d(plan, 5, 12, HIPFFT_C2C, nullptr));
  for (const Case& problem : expand({"c2c|c2c-inv f32 op|ip 12x5 scale=-0.25"}))
    EXPECT_TRUE(computes(plan, problem));
}

TEST(Hipfft, ADistanceOfZeroIsTheLeastThatFits) {
  check_each<long long>(
      {{"c2c f32 op 6x5 batch=2 is=2,16 id=80 os=1,7 od=35", {5, 6}, {9, 8}, 2, 0, {99, 7}, 1, 0, 2},
       {"r2c f32 ip 10 batch=3 id=12 od=6", {10}, {1}, 1, 0, {1}, 1, 0, 3},
       {"r2c f32 op 10 batch=3 id=10 od=6", {10}, {1}, 1, 0, {1}, 1, 0, 3}},
      [](Many<long long> call, const Case& problem) {
        const Hipfft plan;
        require_success(call.call(hipfftMakePlanMany64, plan.get(), hipfft_type(problem), nullptr));
        const testing::AssertionResult result = computes(plan, problem);
        if (!result) throw std::runtime_error(result.message());
      });
}

hipDataType data_type(const Case& problem, bool is_real) {
  constexpr std::array reals{HIP_R_32F, HIP_R_64F, HIP_R_16F}, complexes{HIP_C_32F, HIP_C_64F, HIP_C_16F};
  return (is_real ? reals : complexes).at(problem.precision());
}

TEST(Replay, CallsTranscribedFromPyTorch) {
  const std::vector<Many<long long>> calls{
      {"c2c|c2c-inv|r2c|c2r f16|f32|f64 op 64 batch=5", {64}, {}, 1, 1, {}, 1, 1, 5},
      {"c2c|r2c|c2r f32 op 30x20 batch=3", {20, 30}, {}, 1, 1, {}, 1, 1, 3},
      {"c2c f32 op 100003", {100003}, {}, 1, 1, {}, 1, 1, 1},
      // Views: a corner of a larger tensor, every other element, an axis of size 1, and a batch that is
      // innermost.
      {"c2c f32 op 4x4x4 batch=2 is=1,10,80 id=320", {4, 4, 4}, {4, 8, 10}, 1, 320, {4, 4, 4}, 1, 64, 2},
      {"r2c f64 op 16 batch=3 is=2 id=40", {16}, {16}, 2, 40, {9}, 1, 9, 3},
      {"c2c f32 op 1x8 batch=3 is=3,3 id=24", {8, 1}, {8, 1}, 3, 24, {8, 1}, 1, 8, 3},
      {"c2c-inv f32 op 32 batch=7 is=7 id=1", {32}, {32}, 7, 1, {32}, 1, 32, 7}};
  check_each(calls, [](Many<long long> call, const Case& problem) {
    const Hipfft plan;
    size_t bytes = SIZE_MAX;
    require_success(hipfftSetAutoAllocation(plan, 0));
    require_success(hipfftXtMakePlanMany(
        plan, static_cast<int>(call.n.size()), call.n.data(), Many<long long>::or_null(call.inembed),
        call.istride, call.idist, data_type(problem, problem.is_r2c()),
        Many<long long>::or_null(call.onembed), call.ostride, call.odist,
        data_type(problem, problem.is_c2r()), call.batch, &bytes, data_type(problem, false)));
    for (int run = 0; run < 2; ++run) {
      const OwnStream stream;
      const buffer<uint8_t> area = work_area(bytes);
      const Trial trial(problem);
      require_success(hipfftSetStream(plan, stream.handle()));
      require_success(hipfftSetWorkArea(plan, area.data()));
      require_success(hipfftXtExec(plan, trial.in()[0], trial.out()[0], hipfft_direction(problem)));
      stream.synchronize();
      trial.verify();
    }
  });
}

TEST(Replay, CallsTranscribedFromCuPy) {
  int version = 0;
  require_success(hipfftGetVersion(&version));
  EXPECT_EQ(version, 10032);
  const std::vector<Many<int>> calls{
      {"c2c|c2c-inv|r2c|c2r f32|f64 op 90 batch=3", {90}, {}, 1, 1, {}, 1, 1, 3},
      {"c2c|c2c-inv f32 op|ip 12x10x6", {6, 10, 12}, {6, 10, 12}, 1, 1, {6, 10, 12}, 1, 1, 1},
      {"r2c f64 op 12x10", {10, 12}, {10, 12}, 1, 1, {10, 7}, 1, 1, 1},
      {"c2c f64 op|ip 12x10 batch=5 is=5,60 id=1 os=5,60 od=1", {10, 12}, {10, 12}, 5, 1, {10, 12}, 5, 1, 5}};
  check_each(calls, [](Many<int> call, const Case& problem) {
    const Hipfft owner;
    hipfftHandle_t* const plan = owner;
    size_t bytes = SIZE_MAX;
    require_success(hipfftSetAutoAllocation(plan, 0));
    // When memory runs out, it frees its pool and plans again in the same handle.
    if (hipfftMakePlan1d(plan, 1 << 20, HIPFFT_Z2Z, 1 << 19, &bytes) != HIPFFT_ALLOC_FAILED)
      throw std::runtime_error("8 TiB did not give HIPFFT_ALLOC_FAILED");
    require_success(call.inembed.empty()
                        ? hipfftMakePlan1d(plan, call.n[0], hipfft_type(problem), call.batch, &bytes)
                        : call.call(hipfftMakePlanMany, plan, hipfft_type(problem), &bytes));
    const buffer<uint8_t> area = work_area(bytes);
    require_success(hipfftSetWorkArea(plan, area.data()));
    verify_on(OwnStream(), plan, problem);
  });
}

TEST(Replay, CallsTranscribedFromGromacs) {
  require_success(rocfft_setup());
  std::vector<int> n{20, 25, 28}, reals{24, 29, 32}, complexes{20, 25, 16};
  const int real_size = 24 * 29 * 32, complex_size = 20 * 25 * 16;
  const Hipfft forward(hipfftPlanMany, 3, n.data(), reals.data(), 1, real_size, complexes.data(), 1,
                       complex_size, HIPFFT_R2C, 1);
  const Hipfft inverse(hipfftPlanMany, 3, n.data(), complexes.data(), 1, complex_size, reals.data(), 1,
                       real_size, HIPFFT_C2R, 1);
  const OwnStream stream;
  EXPECT_NO_THROW(verify_on(stream, forward, parse_case("r2c f32 op 28x25x20 is=1,32,928 os=1,16,400")));
  EXPECT_NO_THROW(verify_on(stream, inverse, parse_case("c2r f32 op 28x25x20 is=1,16,400 os=1,32,928")));
  require_success(rocfft_cleanup());
}

// Through rocFFT, with the caller's stream and work area, as the next three programs run on AMD.
void check_through_rocfft(std::initializer_list<std::string> lines) {
  EXPECT_TRUE(all_pass(expand(lines), [](const Case& problem) {
    const PlanHandle plan(problem);
    for (int run = 0; run < 2; ++run) {
      const OwnStream stream;
      Trial trial(problem);
      trial.lend_work_buffer(plan.work_bytes(), stream.info());
      plan.execute(trial.in(), trial.out(), stream.info());
      stream.synchronize();
      trial.verify();
    }
  }));
}

void check_through_both(const std::vector<Many<int>>& calls) {
  for (const Many<int>& call : calls) check_through_rocfft({call.lines});
  check_each(calls, [](Many<int> call, const Case& problem) {
    const Hipfft plan;
    size_t bytes = 0;
    require_success(call.call(hipfftMakePlanMany, plan.get(), hipfft_type(problem), &bytes));
    // It passes pointers into the middle of its box.
    const Trial trial(problem);
    const auto at = [&](Role side) {
      return static_cast<char*>(trial.pointers(side)[0]) + problem.offset_bytes(side, 0);
    };
    require_success(typed_exec(plan, problem, at(input), at(output)));
    trial.verify();
  });
}

// The box is 6 x 5 x 7, the first fastest.
TEST(Replay, CallsTranscribedFromHeffte) {
  check_through_both(
      {{"c2c|c2c-inv f64 ip 6 batch=35", {6}, {6}, 1, 6, {6}, 1, 6, 35},
       {"c2c f64 ip 5 batch=6 is=6 id=1 os=6 od=1 ioff=90 ooff=90", {5}, {5}, 6, 1, {5}, 6, 1, 6},
       {"c2c f64 ip 7 batch=30 is=30 id=1 os=30 od=1", {7}, {7}, 30, 1, {7}, 30, 1, 30},
       {"c2c f32 ip 6x5 batch=7", {5, 6}, {5, 6}, 1, 30, {5, 6}, 1, 30, 7},
       {"c2c f32 ip 5x7 batch=6 is=6,30 id=1 os=6,30 od=1", {7, 5}, {7, 5}, 6, 1, {7, 5}, 6, 1, 6},
       {"c2c f32 ip 6x7 batch=5 is=1,30 id=6 os=1,30 od=6", {7, 6}, {7, 30}, 1, 6, {7, 30}, 1, 6, 5},
       {"c2c f32 ip 6x5x7", {7, 5, 6}, {}, 1, 1, {}, 1, 1, 1},
       {"r2c f64 op 5 batch=6 is=6 id=1 os=6 od=1 ioff=30 ooff=18", {5}, {5}, 6, 1, {3}, 6, 1, 6},
       {"c2r f64 op 7 batch=30 is=30 id=1 os=30 od=1", {7}, {4}, 30, 1, {7}, 30, 1, 30}});
}

TEST(Replay, CallsTranscribedFromAmrex) {
  check_through_both({{"r2c|c2r f64 op 64 batch=12", {64}, {}, 1, 64, {}, 1, 33, 12},
                      {"r2c|c2r f64 op 32x16 batch=4", {16, 32}, {}, 1, 512, {}, 1, 272, 4},
                      {"c2c|c2c-inv f64 ip 64 batch=12", {64}, {}, 1, 64, {}, 1, 64, 12},
                      {"c2c|c2c-inv f64 ip 32x16 batch=4", {16, 32}, {}, 1, 512, {}, 1, 512, 4},
                      {"c2c|c2c-inv f64 ip 16x8x4 batch=2", {4, 8, 16}, {}, 1, 512, {}, 1, 512, 2}});
}

// Subsets of the axes of a 6 x 5 x 7 array, with the others as one batch: trailing, leading or in the middle.
TEST(Replay, CallsTranscribedFromAmdgpuJl) {
  check_through_rocfft(
      {"c2c|r2c|c2r f32 op 6x5 batch=7", "c2c f32 op|ip 5x7 batch=6 is=6,30 id=1 os=6,30 od=1",
       "r2c f32 op 5x7 batch=6 is=6,30 id=1 os=6,18 od=1", "c2r f32 op 5x7 batch=6 is=6,18 id=1 os=6,30 od=1",
       "c2c f64 op|ip 6x7 batch=5 is=1,30 id=6 os=1,30 od=6",
       "r2c f64 op 6x7 batch=5 is=1,30 id=6 os=1,20 od=4"});
}

}  // namespace
}  // namespace wavefft::client
