// Takes the place of ranks.cpp in a build without MPI.
#include <stdexcept>

#include "bench/ranks.h"

bool wavefft::bench::run_on_ranks(const Options& /*options*/) {
  throw std::runtime_error("--mpi needs a build with -DWAVEFFT_MPI=ON");
}
