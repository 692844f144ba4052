// Transforms that are shared among ranks.
#include "ranks.h"

#include <cstring>
#include <numeric>

#include "cases/generators/generators.h"
#include "common/recording_device.h"
#include "distributed/mpi/communicator.h"
#include "tests/helpers/failing_device.h"

namespace wavefft::test {
namespace {

TEST_F(Ranks, RandomLayouts) {
  const std::string count = variable("WAVEFFT_TEST_LAYOUTS");
  for (int i = 0; i < (!count.empty() ? std::stoi(count) : is_quick() ? 48 : 600); ++i) {
    const ScopedVariable pieces("WAVEFFT_EXCHANGE_PIECES", std::array{"", "2", "5"}.at(i % 3));
    const ScopedVariable buffers("WAVEFFT_MPI_BUFFERS", i % 2 == 0 ? "host" : "device");
    shim().is_gpu_aware = i % 2 != 0 && uses_gpu();
    const bool roomy = i % 3 == 0 && i % 4 < 2;
    const int seed = ranks * 1000000 + i, devices = uses_gpu() || i % 5 != 0 ? 1 : 2;
    const FieldCase test = roomy || i % 7 == 1 ? random_field_case(seed, ranks, devices, roomy)
                                               : random_extended_field_case(seed, ranks, devices);
    const size_t work_bytes = check(test).work_bytes;
    EXPECT_TRUE(!roomy || work_bytes <= 3 * share_bytes(test, rank, ranks)) << work_bytes << '\n'
                                                                            << to_text(test);
  }
}

TEST_F(Ranks, TheCommunicatorMayBeFreedOnceItIsSet) {
  const FieldCase test = even_case("c2c f32 op 8x12", 2, 1, ranks);
  MPI_Comm passing = MPI_COMM_NULL;
  MPI_Comm_dup(world, &passing);
  Description description = describe_fields(test, rank, &passing);
  MPI_Comm_free(&passing);
  FftPlan plan;
  require_success(try_plan(test.problem, description.get(), plan));
  description.reset();
  FieldTrial trial(test, rank);
  require_success(execute_fields(plan, trial));
  EXPECT_NO_THROW(trial.verify(merge));
}

TEST_F(Ranks, FortransHandleServesBothInterfaces) {
  for (const char* line : {"c2c f32 op 8x12", "forward f32 op 8 12"}) {
    const FieldCase test = even_case(line, 2, 1, ranks);
    FftPlan plan;
    if (test.problem.extended) {
      const problem described = describe_bricks(test, rank);
      EXPECT_TRUE(invalid(wavefft_problem_set_fortran_comm(described.get(), MPI_Comm_c2f(MPI_COMM_NULL)),
                          "MPI_COMM_NULL"));
      require_success(wavefft_problem_set_fortran_comm(described.get(), MPI_Comm_c2f(world)));
      rocfft_plan created = nullptr;
      require_success(wavefft_plan_create(&created, described.get()));
      plan.reset(created);
    } else {
      const Description description = describe_fields(test, rank);
      require_success(wavefft_plan_description_set_fortran_comm(description.get(), MPI_Comm_c2f(world)));
      require_success(try_plan(test.problem, description.get(), plan));
    }
    FieldTrial trial(test, rank);
    require_success(execute_fields(plan, trial));
    EXPECT_NO_THROW(trial.verify(merge));
  }
}

TEST_F(Ranks, EveryRankHearsOfAMistakeInAProblemWithBricks) {
  FieldCase test = even_case("real-convolve f32 op 8 12", 2, 2, ranks), changed = test;
  if (rank == ranks - 1) changed.problem.exchange = Format::bf16;
  EXPECT_TRUE(ranks == 1 ||
              refused(status_of_planning(changed, rank, &world), failure, "exchange format: bfloat16"));
  const FftPlan plan = plan_fields(test, rank, &world);
  FieldTrial trial(test, rank);
  const execution_info info;
  if (rank != 0) trial.set_arrays(plan.get(), info.get());
  EXPECT_TRUE(invalid(execute_fields(plan, trial, info.get()), "the plan needs the spectrum"));
  EXPECT_NO_THROW(trial.verify_nothing_ran());
}

TEST_F(Ranks, APrimeRealInverseFromOneRankKeepsToThreeShares) {
  for (const char* line : {"c2r f32 op 131x128", "c2r f32 ip 128x131", "c2r f64 op 67x64x8 batch=2"}) {
    for (const unsigned split : {1, 2}) {
      FieldCase test = even_case(line, split, split, ranks);
      test.fields[0] = even_field(test.problem, input, split, 1);
      EXPECT_LE(check(test).work_bytes, 3 * share_bytes(test, rank, ranks)) << to_text(test);
    }
  }
}

TEST_F(Ranks, SlabsToTransposedSlabsTakeOneExchangeOfTheDataAtMost) {
  for (const char* line :
       {"c2c f32 op 12x16x20", "c2c f64 ip 13x9x11", "r2c f32 op 12x16x20", "c2r f64 op 12x16x20"}) {
    const FieldCase test = even_case(line, 4, 2, ranks);
    const std::string text = check(test).text;
    EXPECT_EQ(shim().waits, ranks == 1 ? 0 : 1) << line;
    const Role side = test.problem.is_c2r() ? input : output;
    const double sent = sum(static_cast<double>(shim().sent_bytes));
    EXPECT_LT(sent, test.problem.kept_elements(side) * test.problem.element_bytes(side)) << line;
    EXPECT_EQ(sent > 0, ranks > 1) << line;
    EXPECT_TRUE(contains(text, "phase 1: transform by local plan 1, no packing, "));
  }
}

TEST_F(Ranks, TheFewestExchangesAreMade) {
  for (const auto& [line, in, out, exchanges] : {std::tuple{"c2c f32 op 12x12x12 batch=12", 8, 8, 0},
                                                 {"c2c f32 op 12x12x12", 4, 4, 2},
                                                 {"r2c f32 op 24x24", 2, 1, 1},
                                                 {"r2c f32 op 24x24", 1, 1, 2},
                                                 {"r2c f32 op 24x24", 1, 2, 3},
                                                 {"c2r f32 op 24x24", 1, 2, 1},
                                                 {"c2c f32 op 24x24", 1, 2, 1}}) {
    check(even_case(line, in, out, ranks));
    EXPECT_EQ(shim().waits, ranks == 1 ? 0 : exchanges) << line << ", " << in << " to " << out;
  }
}

TEST_F(Ranks, ALargeExchangeIsCutIntoPieces) {
  const FieldCase test = even_case("c2c f64 op 128x96x" + std::to_string(24 * ranks), 4, 2, ranks);
  for (const bool aware : {false, true}) {
    shim().is_gpu_aware = aware;
    EXPECT_LE(check(test).work_bytes, 3 * share_bytes(test, rank, ranks));
    EXPECT_EQ(shim().waits, ranks == 1 ? 0 : 4);
  }
}

TEST_F(Ranks, KernelsAreLaunchedWhileEachPieceTravels) {
  if (ranks == 1) GTEST_SKIP() << "nothing is sent";
  FailingDevice device(*known_traits("gfx942"));
  const UsingDevice scope(device);
  const ScopedVariable pieces("WAVEFFT_EXCHANGE_PIECES", "3");
  const FieldCase test = even_case("c2c f32 op 8x12x" + std::to_string(6 * ranks), 4, 2, ranks);
  const FftPlan plan = plan_fields(test, rank, &world);
  FieldTrial trial(test, rank);
  shim().calls = &device.calls;
  EXPECT_EQ(execute_fields(plan, trial), success);
  shim().calls = nullptr;
  EXPECT_EQ(shim().waits, 3);
  std::string order;
  for (const std::string& call : device.calls) {
    const bool counts = call == "launch" || call == "send" || call == "wait";
    if (counts && (order.empty() || order.back() != call[0])) order += call[0];
  }
  EXPECT_EQ(order, "lslswlswlwl");
}

TEST_F(Ranks, ASubcommunicatorMayBeFreedOnceThePlanIsMade) {
  MPI_Comm half = MPI_COMM_NULL;
  MPI_Comm_split(world, rank % 2, 0, &half);
  const FieldCase test = even_case("c2c f32 op 8x12", 2, 2, (ranks + 1 - rank % 2) / 2);
  const FftPlan plan = plan_fields(test, rank / 2, &half);
  MPI_Comm same = MPI_COMM_NULL;
  MPI_Comm_dup(half, &same);
  MPI_Comm_free(&half);
  FieldTrial trial(test, rank / 2);
  EXPECT_EQ(execute_fields(plan, trial), success);
  EXPECT_NO_THROW(trial.verify([&](Bytes& bytes) { merge_over(same, bytes); }));
  MPI_Comm_free(&same);
  const Description description = describe_fields(test, 0);
  EXPECT_TRUE(
      invalid(rocfft_plan_description_set_comm(description.get(), rocfft_comm_mpi, &half), "MPI_COMM_NULL"));
}

TEST_F(Ranks, EveryRankHearsOfABadArgument) {
  EXPECT_TRUE(refused(planned_after([](FieldCase& c) { --c.fields[1].back().upper[1]; }), failure,
                      "the output bricks leave a hole"));
  EXPECT_TRUE(refused(planned_after([](FieldCase& c) { c.fields[0].push_back(c.fields[0].back()); }), failure,
                      "the input bricks overlap"));
  EXPECT_TRUE(refused(planned_after([](FieldCase& c) { ++c.fields[0].back().upper[1]; }), failure,
                      on_last_rank("input brick 0: it spans")));
  EXPECT_TRUE(refused(planned_after([](FieldCase& c) { c.fields[0].back().device = 99; }), failure,
                      on_last_rank("input brick 0: there is no device")));
  EXPECT_TRUE(refused(planned_after([](FieldCase& c) { c.is_given[1] = false; }), failure,
                      on_last_rank("with a communicator, every rank must add an output field")));
  EXPECT_TRUE(invalid(planned_after([](FieldCase& c) { c.problem.dimensions.back().length = 0; }),
                      on_last_rank("number_of_transforms is 0")));
  EXPECT_TRUE(refused(planned_after([](FieldCase& c) { c.problem.dimensions.resize(5); }),
                      rocfft_status_invalid_dimensions, on_last_rank("dimensions is 4")));

  const Description description = describe_fields(even_case("c2c f32 op 8", 1, 1, ranks), rank, &world);
  rocfft_plan plan = nullptr;
  const size_t length = 8;
  EXPECT_TRUE(invalid(rocfft_plan_create(rank == ranks - 1 ? nullptr : &plan, rocfft_placement_notinplace,
                                         rocfft_transform_type_complex_forward, rocfft_precision_single, 1,
                                         &length, 1, description.get()),
                      on_last_rank("plan is NULL")));
}

TEST_F(Ranks, EveryRankHearsOfParametersThatDiffer) {
  if (ranks == 1) GTEST_SKIP() << "there is no other rank";
  const auto differs = [&](void (*change)(FieldCase&), const std::string& line) {
    return refused(planned_after(change), failure,
                   on_last_rank("the parameters differ between ranks: \"" + line));
  };
  EXPECT_TRUE(differs([](FieldCase& c) { c.problem.dimensions[1].length = 13; }, "lengths: 8 13"));
  EXPECT_TRUE(differs([](FieldCase& c) { c.problem.dimensions.back().length = 2; }, "batch size: 2"));
  EXPECT_TRUE(differs([](FieldCase& c) { c.problem.scale = 2; }, "scale factor: 2"));
  EXPECT_TRUE(differs([](FieldCase& c) { c.problem.in_place = true; }, "result placement: inplace"));
  EXPECT_TRUE(differs([](FieldCase& c) { c.problem.format = Format::f64; }, "precision: double"));
  EXPECT_TRUE(differs([](FieldCase& c) { c.problem.kind = wavefft_kind_complex_inverse; }, "transform type"));
  EXPECT_TRUE(differs([](FieldCase& c) { c.problem.exchange = Format::f16; },
                      "exchange format: half\", which rank 0 lacks"));
  const ScopedVariable pieces("WAVEFFT_EXCHANGE_PIECES", rank == ranks - 1 ? "2" : "");
  EXPECT_TRUE(differs([](FieldCase&) {}, "WAVEFFT_EXCHANGE_PIECES: 2"));
}

TEST_F(Ranks, EveryRankHearsOfOneThatRunsOutOfMemoryBetweenCollectives) {
  if (ranks == 1) GTEST_SKIP() << "there is no other rank";
  const auto communicator = distributed::mpi_communicator(&world);
  for (int failing_round = 0; failing_round < 3; ++failing_round) {
    const auto rounds = [&] {
      for (int round = 0; round < 3; ++round) {
        if (round == failing_round && rank == ranks - 1) throw std::bad_alloc();
        if (round < 2) {
          EXPECT_EQ(communicator->largest_in_step(rank), ranks - 1);
        }
      }
    };
    EXPECT_EQ(message_of<Error>([&] { communicator->agree(rounds); }), on_last_rank("out of host memory"));
  }
}

TEST_F(Ranks, EveryRankHearsOfABadBufferBeforeAnyWrites) {
  const FieldCase test = even_case("c2c f32 op 8x12", 2, 2, ranks);
  const FftPlan plan = plan_fields(test, rank, &world);
  FieldTrial trial(test, rank);
  EXPECT_TRUE(invalid(
      rocfft_execute(plan.get(), trial.in.data(), rank == ranks - 1 ? nullptr : trial.out.data(), nullptr),
      on_last_rank("out_buffer is NULL")));
  EXPECT_NO_THROW(trial.verify_nothing_ran());
  EXPECT_EQ(execute_fields(plan, trial), success);
  EXPECT_NO_THROW(trial.verify(merge));
}

TEST_F(Ranks, EveryRankHearsOfEachFailureOfOneRanksDevice) {
  FailingDevice device(*known_traits("host"));
  const UsingDevice scope(device);
  const ScopedVariable pieces("WAVEFFT_EXCHANGE_PIECES", "2"), buffers("WAVEFFT_MPI_BUFFERS", "host");
  const FieldCase test = even_case("c2c f32 op 8x12", 2, 1, ranks);
  int call = 0;
  for (bool failed = true; failed; ++call) {
    {
      FieldTrial trial(test, rank);
      FftPlan plan;
      device.failed = false;
      device.calls_left = rank == ranks - 1 ? call : -1;
      rocfft_status status = try_plan(test.problem, describe_fields(test, rank, &world).get(), plan);
      if (plan) status = execute_fields(plan, trial);
      device.calls_left = -1;
      failed = sum(device.failed ? 1 : 0) != 0;
      EXPECT_TRUE(failed ? refused(status, failure, on_last_rank("told not to"))
                         : testing::AssertionResult(status == success))
          << call;
      if (plan) {
        trial.reset();
        EXPECT_EQ(execute_fields(plan, trial), success);
        EXPECT_NO_THROW(trial.verify(merge));
      }
    }
    EXPECT_EQ(device.live_allocations, 0);
  }
  EXPECT_GT(call, ranks == 1 ? 3 : 12);
}

// A transform of length 1 is a copy, so this is one message from the first rank to the second.
TEST_F(Ranks, AMessageMayExceedTwoGibibytes) {
  if (ranks != 2 || (!uses_gpu() && is_quick())) GTEST_SKIP() << "it needs two ranks, and 7 GiB";
  constexpr size_t batch = (size_t{1} << 27) + 1000, bytes = batch * 16;
  const ScopedVariable pieces("WAVEFFT_EXCHANGE_PIECES", "1");
  shim().is_gpu_aware = real_mpi_takes_device_pointers();
  FieldCase test = even_case("c2c f64 op 1 batch=" + std::to_string(batch), 2, 2, 1);
  test.fields[1][0].rank = 1;
  const FftPlan plan = plan_fields(test, rank, &world);
  const DeviceMemory memory = allocate_on_device(bytes);
  std::vector<double> block(1 << 20), found(block.size());
  const auto each_block = [&](const std::function<void(char*, size_t)>& use) {
    for (size_t done = 0; done < bytes; done += block.size() * 8) {
      std::iota(block.begin(), block.end(), static_cast<double>(done));
      use(static_cast<char*>(memory.get()) + done, std::min(bytes - done, block.size() * 8));
    }
  };
  if (rank == 0)
    each_block([&](char* place, size_t size) { require_success(wavefft_memcpy(place, block.data(), size)); });
  void* pointer = memory.get();
  EXPECT_EQ(rocfft_execute(plan.get(), &pointer, &pointer, nullptr), success);
  EXPECT_EQ(shim().waits, 1);
  EXPECT_EQ(shim().sent_bytes, rank == 0 ? bytes : 0);
  each_block([&](char* place, size_t size) {
    require_success(wavefft_memcpy(found.data(), place, size));
    EXPECT_EQ(std::memcmp(found.data(), block.data(), size), 0);
  });
}

}  // namespace
}  // namespace wavefft::test
