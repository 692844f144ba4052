#include <mpi.h>

#include "samples/taylor_green/ranks.h"

int run_on_ranks(const std::function<int(const Ranks&)>& simulate) {
  MPI_Init(nullptr, nullptr);
  MPI_Comm world = MPI_COMM_WORLD;
  Ranks ranks;
  MPI_Comm_rank(world, &ranks.rank);
  MPI_Comm_size(world, &ranks.count);
  ranks.comm = &world;
  ranks.sum = [&](double value) {
    MPI_Allreduce(MPI_IN_PLACE, &value, 1, MPI_DOUBLE, MPI_SUM, world);
    return value;
  };
  const int status = simulate(ranks);
  MPI_Finalize();
  return status;
}
