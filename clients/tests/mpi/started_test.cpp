// Executions that are started, and waited for later.
#include <deque>
#include <thread>

#include "ranks.h"

namespace wavefft::test {
namespace {

struct Started {
  Started(const FieldCase& test, int rank, rocfft_plan plan) : trial(test, rank) {
    trial.set_arrays(plan, info.get());
  }

  void start(rocfft_plan plan) {
    require_success(wavefft_execution_start(&execution, plan, trial.in.data(), trial.out.data(), info.get()));
  }
  [[nodiscard]] bool is_done() const {
    int done = 0;
    require_success(wavefft_execution_test(execution, &done));
    return done != 0;
  }

  FieldTrial trial;
  execution_info info;
  wavefft_execution execution = nullptr;
};

TEST_F(Ranks, StartedExecutionsOfSeveralPlansOverlap) {
  const ScopedVariable pieces("WAVEFFT_EXCHANGE_PIECES", "3"), buffers("WAVEFFT_MPI_BUFFERS", "host");
  const std::array tests{even_case("r2c f32 op 12x16x20", 4, 4, ranks),
                         even_case("real-convolve f64 ip 10 12 9 energy", 4, 4, ranks)};
  std::array plans{plan_fields(tests[0], rank, &world), plan_fields(tests[1], rank, &world)};
  std::deque<Started> all;
  for (size_t i = 0; i < 5; ++i)
    all.emplace_back(tests.at(i % 2), rank, plans.at(i % 2).get()).start(plans.at(i % 2).get());
  FieldTrial between(tests[0], rank);
  EXPECT_EQ(execute_fields(plans[0], between), success);
  plans = {};
  while (rank == 0 && !all[1].is_done()) std::this_thread::yield();
  for (const size_t i : {3, 0, 4, 2, 1}) EXPECT_EQ(wavefft_execution_wait(all[i].execution), success);
  for (const Started& one : all) EXPECT_NO_THROW(one.trial.verify(merge));
  EXPECT_NO_THROW(between.verify(merge));
}

// The last rank starts only once the first has, so a start that waited for it would hang.
TEST_F(Ranks, StartedExecutionsWaitForNoOtherRank) {
  if (ranks == 1) GTEST_SKIP() << "there is no other rank";
  const FieldCase test = even_case("c2c f32 op 8x12", 2, 1, ranks);
  const FftPlan plan = plan_fields(test, rank, &world);
  Started one(test, rank, plan.get());
  if (rank == ranks - 1) MPI_Recv(nullptr, 0, MPI_BYTE, 0, 0, world, MPI_STATUS_IGNORE);
  one.start(plan.get());
  if (rank == 0) {
    EXPECT_FALSE(one.is_done());
    MPI_Send(nullptr, 0, MPI_BYTE, ranks - 1, 0, world);
  }
  EXPECT_EQ(wavefft_execution_wait(one.execution), success);
  EXPECT_NO_THROW(one.trial.verify(merge));
}

// The first rank makes no call until the last has all of its messages.
TEST_F(Ranks, StartedExecutionsGoOnAloneIfMpiAllowsThreads) {
  int level = 0;
  MPI_Query_thread(&level);
  if (ranks == 1 || level != MPI_THREAD_MULTIPLE) GTEST_SKIP() << "it needs threads and ranks";
  const FieldCase test = even_case("c2c f32 op 8x12", 2, 2, ranks);
  const FftPlan plan = plan_fields(test, rank, &world);
  Started one(test, rank, plan.get());
  one.start(plan.get());
  while (rank == ranks - 1 && !one.is_done()) std::this_thread::yield();
  MPI_Barrier(world);
  EXPECT_EQ(wavefft_execution_wait(one.execution), success);
  EXPECT_NO_THROW(one.trial.verify(merge));
}

TEST_F(Ranks, StartedExecutionsFailOnEveryRankAtTheirWait) {
  const FieldCase test = even_case("c2c f32 ip 8x12", 2, 1, ranks);
  const FftPlan plan = plan_fields(test, rank, &world);
  Started good(test, rank, plan.get()), bad(test, rank, plan.get());
  if (rank == ranks - 1) bad.trial.in[0] = nullptr;
  bad.start(plan.get());
  good.start(plan.get());
  EXPECT_TRUE(invalid(wavefft_execution_wait(bad.execution), on_last_rank("in_buffer[0] is NULL")));
  EXPECT_EQ(wavefft_execution_wait(good.execution), success);
  EXPECT_NO_THROW(bad.trial.verify_nothing_ran());
  EXPECT_NO_THROW(good.trial.verify(merge));

  wavefft_execution* const place = rank == 0 ? nullptr : &good.execution;
  const rocfft_status status =
      wavefft_execution_start(place, plan.get(), good.trial.in.data(), nullptr, nullptr);
  EXPECT_TRUE(invalid(rank == 0 ? status : wavefft_execution_wait(good.execution), "execution is NULL"));
}

TEST_F(Ranks, StartedExecutionsMayNotShareAWorkBuffer) {
  if (ranks == 1) GTEST_SKIP() << "it needs none";
  const FieldCase test = even_case("c2c f32 op 8x12", 2, 1, ranks);
  const FftPlan plan = plan_fields(test, rank, &world);
  Started first(test, rank, plan.get());
  first.trial.lend_work_buffer(plan.get(), first.info.get());
  first.start(plan.get());
  FieldTrial second(test, rank);
  EXPECT_TRUE(refused(execute_fields(plan, second, first.info.get()), rocfft_status_invalid_work_buffer,
                      "still in use"));
  EXPECT_EQ(wavefft_execution_wait(first.execution), success);
  EXPECT_NO_THROW(first.trial.verify(merge));
}

}  // namespace
}  // namespace wavefft::test
