// Fields and bricks within one process. The host stands in for any number of devices.
#include <dlfcn.h>

#include <chrono>

#include "cases/checker/tasks.h"
#include "cases/generators/generators.h"
#include "tests/helpers/expectations.h"
#include "tests/helpers/field_calls.h"
#include "tests/helpers/own_stream.h"
#include "tests/helpers/scoped_variable.h"
#include "tests/helpers/settings.h"
// After HIP's names, which it uses.
#include "c_client.h"

namespace wavefft::client {
namespace {

TEST(Fields, RandomLayouts) {
  const size_t count = settings().random_problems / (uses_gpu() ? 4 : 2);
  for (const char* pieces : {"", "3"}) {
    const ScopedVariable variable("WAVEFFT_EXCHANGE_PIECES", pieces);
    std::vector<Task> tasks;
    for (size_t i = 0; i < count; ++i) {
      const uint64_t seed = (settings().seed * 2 + (*pieces != 0 ? 1 : 0)) * 1000000 + i;
      const int devices = uses_gpu() ? 1 : 1 + static_cast<int>(i % 3);
      const FieldCase test =
          i % 2 == 0 ? random_field_case(seed, 1, devices) : random_extended_field_case(seed, 1, devices);
      tasks.push_back({test.problem.points(), 0, [test] { return is_right(test); }});
    }
    EXPECT_TRUE(run_all(tasks));
  }
}

TEST(Fields, ASideWithNoFieldIsAnOrdinaryBuffer) {
  for (const Role side : {input, output}) {
    const std::string layout = side == input ? " is=2,25 id=260 ioff=3" : " os=10,1 od=80 ooff=3";
    FieldCase test = on_one_rank(even_case("r2c f32 op 12x10 batch=2" + layout, 2, 1, 3));
    const Array array = array_of(test.problem, side);
    test.is_given.at(side) = false;
    test.fields.at(side) = {
        {{0, 0, 0}, field_extents(test.problem, side), {array.strides[0], array.strides[1], array.distance}}};
    EXPECT_TRUE(is_right(test));
  }
}

TEST(Fields, TakeHalfPrecisionAndPlanarData) {
  for (const Case& problem :
       expand({"c2c|r2c|c2r f16 op|ip 12x10 batch=2", "c2c f32|f16 op|ip 12x10 iplanar oplanar",
               "c2c|r2c f64 op 12x10 oplanar", "c2c|c2r f32 op 12x10 iplanar"}))
    EXPECT_TRUE(is_right(on_one_rank(even_case(to_line(problem), 2, 1, 3), 2)));
}

TEST(Fields, OneBrickRunsTheLocalPlan) {
  for (const char* line : {"c2c f32 op 64x64x64", "c2c f64 ip 256x200 batch=3", "r2c f32 op 4096 batch=9"}) {
    const auto launches = [](const std::string& text) { return text.substr(text.find("launch 1")); };
    EXPECT_EQ(launches(printed(plan_fields(even_case(line, 2, 2, 1)).get())),
              launches(printed(PlanHandle(parse_case(line)).fft())));
  }
}

testing::AssertionResult is_right_in_three_shares(const FieldCase& test) {
  const testing::AssertionResult fits = fits_three_shares(test);
  return fits ? is_right(test) : fits;
}

TEST(Fields, LongPrimeLinesAreDoneAFewAtATime) {
  for (const FieldCase& test :
       {on_one_rank(even_case("c2c f32 op 40009x16", 2, 1, 2)), even_case("c2c-inv f32 op 40009x16", 2, 2, 1),
        even_case("r2c f32 op 30x40009 scale=2", 2, 2, 1),
        on_one_rank(even_case("c2r f32 op 30x40009", 2, 1, 2)), even_case("c2r f32 op 40009x16", 2, 2, 1)})
    EXPECT_TRUE(is_right_in_three_shares(test));
}

// On the host, the local plans of these would take three shares, or a little more.
TEST(Fields, WorkMemoryIsWithinThreeSharesToTheByte) {
  for (const char* line : {"r2c f32 op 47x35 batch=5", "c2r f32 op 47x33", "c2r f64 op 47x17x16 scale=2"})
    EXPECT_TRUE(is_right_in_three_shares(even_case(line, 2, 2, 1)));
}

TEST(Fields, APrimeRealInverseKeepsToThreeSharesBesideItsExchange) {
  for (const char* line : {"c2r f32 op 38x47", "c2r f32 ip 37x46", "c2r f64 op 47x36"}) {
    FieldCase test = even_case(line, 2, 1, 1);
    test.fields[1] = even_field(test.problem, output, 1, 2);
    for (Brick& brick : test.fields[1]) {
      brick.rank = 0;
      brick.device = uses_gpu() || test.problem.in_place ? 0 : 1;
    }
    EXPECT_TRUE(is_right_in_three_shares(test));
  }
}

TEST(Fields, TheBatchMayBeLeftOutIfItIsOne) {
  FieldCase test = on_one_rank(even_case("c2c f32 op 12x10", 2, 1, 2));
  FieldTrial trial(test);
  for (Brick& brick : test.fields[0]) brick.lower.pop_back();
  require_success(execute_fields(plan_fields(test), trial));
  EXPECT_NO_THROW(trial.verify());
}

TEST(Fields, TimersAddUpToNoMoreThanTheCall) {
  const FieldCase test = on_one_rank(even_case("c2c f32 op 32x32x32", 4, 2, 2), 2);
  const FftPlan plan = plan_fields(test);
  FieldTrial trial(test);
  const execution_info info;
  double computing = -1, packing = -1, exchanging = -1;
  require_success(wavefft_execution_info_set_timers(info.get(), &computing, &packing, &exchanging));
  const auto start = std::chrono::steady_clock::now();
  require_success(execute_fields(plan, trial, info.get()));
  EXPECT_LE(computing + packing + exchanging,
            std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count());
  EXPECT_GT(std::min(computing, packing), 0);
  EXPECT_TRUE(uses_gpu() ? exchanging == 0 : exchanging > 0) << exchanging;
  EXPECT_NO_THROW(trial.verify());
  EXPECT_TRUE(invalid(wavefft_execution_info_set_timers(nullptr, nullptr, nullptr, nullptr), "info is NULL"));
}

rocfft_status planned_after(const std::string& line, void (*change)(FieldCase&)) {
  FieldCase test = on_one_rank(even_case(line, 2, 2, 2));
  change(test);
  return status_of_planning(test);
}

TEST(FieldStatus, OfBadBricks) {
  const auto refuses = [](void (*change)(FieldCase&), const char* words, rocfft_status status = failure) {
    return refused(planned_after("c2c f32 op 8x6 batch=2", change), status, words);
  };
  EXPECT_TRUE(refuses([](FieldCase& c) { c.fields[0][0].upper[1] = 4; },
                      "the input bricks overlap: brick 0 of rank 0 and brick 1 of rank 0 both hold [0, 1) x "
                      "[3, 4) x batch [0, 1)"));
  EXPECT_TRUE(refuses([](FieldCase& c) { c.fields[1][1].upper[0] = 7; },
                      "the output bricks leave a hole: none holds [7, 8) x [3, 4)"));
  // An overlap and a hole of the same size.
  EXPECT_TRUE(refuses([](FieldCase& c) { c.fields[1][1] = c.fields[1][0]; }, "overlap"));
  EXPECT_TRUE(refuses([](FieldCase& c) { c.fields[0].clear(); }, "hole"));
  EXPECT_TRUE(
      refuses([](FieldCase& c) { c.fields[0][1].upper[1] = SIZE_MAX; }, "input brick 1: it spans [3, "));
  EXPECT_TRUE(refuses([](FieldCase& c) { c.fields[0][1].lower[1] = 7; }, "it spans [7, 6)"));
  EXPECT_TRUE(refuses([](FieldCase& c) { c.fields[0][0].lower.pop_back(); }, "it has 2 dimensions"));
  EXPECT_TRUE(refuses([](FieldCase& c) { c.fields[1][0].device = 99; }, "there is no device 99"));
  EXPECT_TRUE(refuses([](FieldCase& c) { c.fields[1][0].device = -1; }, "there is no device -1"));
  EXPECT_TRUE(refuses([](FieldCase& c) { c.fields[1][0].strides[1] = 7; },
                      "output brick 0: the output overlaps itself", rocfft_status_invalid_strides));
  EXPECT_TRUE(refuses([](FieldCase& c) { c.fields[0][0].strides[1] = SIZE_MAX; }, "2^56",
                      rocfft_status_invalid_strides));
  EXPECT_TRUE(refused(planned_after("c2c f32 ip 8x6", [](FieldCase& c) { c.problem.in.planar = true; }),
                      rocfft_status_invalid_array_type, "planar"));
  EXPECT_TRUE(refused(planned_after("c2c f64 op 8x6", [](FieldCase& c) { c.problem.exchange = Format::f16; }),
                      failure, "16 bits"));
  EXPECT_TRUE(refused(planned_after("r2c f32 ip 7x6", [](FieldCase& c) { c.is_given[1] = false; }), failure,
                      "even real strides"));
  EXPECT_TRUE(refused(planned_after("r2c f32 ip 8x6", [](FieldCase& c) { c.is_given[1] = false; }),
                      rocfft_status_invalid_strides, "overlaps itself"));
  EXPECT_TRUE(refused(planned_after("c2c f64 op 1048576x524288", [](FieldCase&) {}), failure, "bytes"));
  if (uses_gpu()) return;
  EXPECT_TRUE(refused(planned_after("c2c f32 ip 8x6", [](FieldCase& c) { c.fields[1][1].device = 1; }),
                      failure, "on different devices"));
}

TEST(FieldStatus, OfBadVariables) {
  for (const auto& [name, value] : {std::pair{"WAVEFFT_EXCHANGE_PIECES", "0"},
                                    {"WAVEFFT_EXCHANGE_PIECES", "2x"},
                                    {"WAVEFFT_EXCHANGE_PIECES", "99999999999"},
                                    {"WAVEFFT_MPI_BUFFERS", "gpu"}}) {
    const ScopedVariable variable(name, value);
    EXPECT_TRUE(refused(planned_after("c2c f32 op 8x6", [](FieldCase&) {}), failure, name));
  }
}

TEST(FieldStatus, OfTheDescribingCalls) {
  rocfft_field field = nullptr;
  rocfft_brick brick = nullptr;
  const std::array<size_t, 2> lower{0, 0}, upper{8, 1}, strides{1, 8};
  const FieldCase test = on_one_rank(even_case("c2c f32 op 8", 1, 1, 1));
  const Description description = describe_fields(test, 0);
  EXPECT_TRUE(invalid(rocfft_field_create(nullptr), "field is NULL"));
  EXPECT_TRUE(invalid(rocfft_brick_create(nullptr, lower.data(), upper.data(), strides.data(), 2, 0),
                      "brick is NULL"));
  EXPECT_TRUE(invalid(rocfft_brick_create(&brick, lower.data(), upper.data(), nullptr, 2, 0),
                      "brick_stride is NULL"));
  EXPECT_TRUE(invalid(rocfft_field_add_brick(nullptr, brick), "field is NULL"));
  EXPECT_TRUE(invalid(rocfft_plan_description_add_outfield(description.get(), nullptr), "field is NULL"));
  require_success(rocfft_field_create(&field));
  EXPECT_TRUE(invalid(rocfft_field_add_brick(field, nullptr), "brick is NULL"));
  EXPECT_TRUE(invalid(rocfft_plan_description_add_infield(nullptr, field), "description is NULL"));
  require_success(rocfft_plan_description_add_infield(description.get(), field));
  require_success(rocfft_field_destroy(field));
  FftPlan plan;
  EXPECT_TRUE(refused(try_plan(test.problem, description.get(), plan), failure, "the input has 2 fields"));
  EXPECT_TRUE(invalid(wavefft_plan_description_add_packed_brick(description.get(), wavefft_side_input, 2,
                                                                nullptr, upper.data(), 0),
                      "lower is NULL"));
}

TEST(FieldStatus, OfACommunicatorWithNoMpiRunning) {
  void* handle = &handle;  // as large as any MPI_Comm
  EXPECT_EQ(set_comm_from_c(rocfft_comm_none, nullptr), success);
  EXPECT_TRUE(invalid(set_comm_from_c(rocfft_comm_mpi, nullptr), "comm_handle is NULL"));
  EXPECT_TRUE(refused(set_comm_from_c(5, &handle), failure, "comm_type is 5"));
  if (dlsym(RTLD_DEFAULT, "MPI_Init") == nullptr) {
    EXPECT_TRUE(refused(set_comm_from_c(rocfft_comm_mpi, &handle), failure, "-DWAVEFFT_MPI=ON"));
    return;
  }
  const FieldCase test = even_case("c2c f32 op 8", 1, 1, 1);
  const Description description = describe_fields(test, 0, &handle);
  FftPlan plan;
  EXPECT_TRUE(
      refused(try_plan(test.problem, description.get(), plan), failure, "MPI has not been initialised"));
  require_success(rocfft_plan_description_set_comm(description.get(), rocfft_comm_none, nullptr));
  EXPECT_EQ(try_plan(test.problem, description.get(), plan), success);
}

TEST(FieldStatus, ARefusedExecutionWritesNothing) {
  const FieldCase test = on_one_rank(even_case("c2c f32 op 8x6", 2, 2, 2));
  const FftPlan plan = plan_fields(test);
  FieldTrial trial(test);
  const execution_info info;
  const auto run = [&](std::vector<void*> out) {
    return rocfft_execute(plan.get(), trial.in.data(), out.data(), info.get());
  };
  EXPECT_TRUE(invalid(rocfft_execute(plan.get(), nullptr, trial.out.data(), nullptr), "in_buffer is NULL"));
  EXPECT_TRUE(invalid(run({trial.out[0], nullptr}), "out_buffer[1] is NULL"));
  EXPECT_TRUE(invalid(run({trial.out[0], static_cast<char*>(trial.out[1]) + 1}), "not aligned"));
  EXPECT_TRUE(invalid(run({trial.out[0], trial.in[0]}), "out_buffer[1] overlaps in_buffer[0]"));
  EXPECT_TRUE(invalid(run({trial.out[0], trial.out[0]}), "out_buffer[1] overlaps out_buffer[0]"));
  require_success(rocfft_execution_info_set_work_buffer(info.get(), trial.out[0], 8));
  EXPECT_TRUE(refused(run(trial.out), rocfft_status_invalid_work_buffer, "has 8 bytes"));
  void* function = reinterpret_cast<void*>(&std::abort);
  require_success(rocfft_execution_info_set_load_callback(info.get(), &function, nullptr, 0));
  EXPECT_TRUE(refused(run(trial.out), failure, "callbacks"));
  EXPECT_NO_THROW(trial.verify_nothing_ran());
}

#ifndef WAVEFFT_GPU_NONE
TEST_F(Gpu, FieldsOnOneDeviceCanBeCaptured) {
  const FieldCase test = on_one_rank(even_case("r2c f32 op 24x20x18", 4, 2, 3));
  const FftPlan plan = plan_fields(test);
  FieldTrial trial(test);
  const OwnStream stream;
  const auto replay = stream.capture([&] { require_success(execute_fields(plan, trial, stream.info())); });
  EXPECT_NO_THROW(trial.verify_nothing_ran());
  replay();
  EXPECT_NO_THROW(trial.verify());
}
#endif

TEST(EvenBox, GivesSlabsAndTheSquarestPencils) {
  using Index = std::array<size_t, 3>;
  const auto box = [](const Index& extents, unsigned split, size_t parts, size_t part) {
    std::pair<Index, Index> corners;
    require_success(wavefft_get_even_box(3, extents.data(), split, parts, part, corners.first.data(),
                                         corners.second.data()));
    return corners;
  };
  EXPECT_EQ(box({8, 9, 10}, 4, 4, 1), std::pair(Index{0, 0, 3}, Index{8, 9, 6}));
  EXPECT_EQ(box({8, 9, 10}, 4, 4, 3), std::pair(Index{0, 0, 8}, Index{8, 9, 10}));
  EXPECT_EQ(box({8, 9, 12}, 6, 12, 4), std::pair(Index{0, 3, 3}, Index{8, 6, 6}));
  EXPECT_EQ(box({8, 2, 12}, 6, 12, 3), std::pair(Index{0, 1, 2}, Index{8, 2, 4}));
  EXPECT_EQ(box({8, 9, 2}, 4, 3, 2), std::pair(Index{0, 0, 2}, Index{8, 9, 2}));
  Index corner{8, 0, 8};
  const auto call = [&](size_t dimensions, unsigned split, size_t parts, size_t part) {
    return wavefft_get_even_box(dimensions, corner.data(), split, parts, part, corner.data(), corner.data());
  };
  EXPECT_TRUE(refused(call(9, 1, 1, 0), rocfft_status_invalid_dimensions, "dimensions is 9"));
  EXPECT_TRUE(invalid(call(3, 8, 1, 0), "split is 8"));
  EXPECT_TRUE(invalid(call(3, 1, 0, 0), "parts is 0"));
  EXPECT_TRUE(invalid(call(3, 1, 2, 2), "part is 2"));
  EXPECT_TRUE(invalid(call(3, 1, 2, 1), "extents[1] is 0"));
}

}  // namespace
}  // namespace wavefft::client
