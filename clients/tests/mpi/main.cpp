// Every rank runs every test. If the last argument is "threads", MPI allows them.
#include <gtest/gtest.h>
#include <mpi.h>

#include <cstdio>

#include "common/device_memory.h"
#include "shim.h"
#include "tests/helpers/expectations.h"
#include "tests/helpers/field_calls.h"

using namespace wavefft::client;

int main(int argc, char** argv) {
  int level = 0;
  MPI_Init_thread(&argc, &argv,
                  argv[argc - 1] == std::string("threads") ? MPI_THREAD_MULTIPLE : MPI_THREAD_SINGLE, &level);
  MPI_Comm world = MPI_COMM_WORLD;
  int rank = 0, ranks = 0;
  MPI_Comm_rank(world, &rank);
  MPI_Comm_size(world, &ranks);
  testing::FLAGS_gtest_brief = rank != 0;
  testing::InitGoogleTest(&argc, argv);
  if (rank == 0 && uses_gpu())
    std::printf("Device pointers go to %s.\n",
                wavefft::test::real_mpi_takes_device_pointers() ? "MPI itself" : "the shim");
  const int result = RUN_ALL_TESTS();

  const FieldCase test = even_case("c2c f32 op 8x8", 2, 1, ranks);
  FftPlan plan = plan_fields(test, rank, &world);
  FieldTrial trial(test, rank);
  MPI_Finalize();
  // A rank on its own needs nothing of MPI.
  const rocfft_status late = execute_fields(plan, trial);
  EXPECT_TRUE(ranks == 1 ? late == success : refused(late, failure, "has been finalised"));
  EXPECT_EQ(rocfft_plan_destroy(plan.release()), success);
  return result != 0 || testing::UnitTest::GetInstance()->Failed() ? 1 : 0;
}
