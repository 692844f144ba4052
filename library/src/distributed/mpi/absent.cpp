// Takes the place of mpi.cpp in a build without MPI.
#include "distributed/mpi/communicator.h"
#include "support/error.h"

namespace wavefft::distributed {
namespace {

[[noreturn]] void refuse() {
  fail(Fault::unsupported,
       "MPI is not supported by this build of wavefft; configure it with -DWAVEFFT_MPI=ON");
}

}  // namespace

std::shared_ptr<const void> copy_mpi_handle(const void* /*handle*/) { refuse(); }
std::shared_ptr<const void> copy_fortran_handle(int /*handle*/) { refuse(); }
std::unique_ptr<Communicator> mpi_communicator(const void* /*handle*/) { refuse(); }

}  // namespace wavefft::distributed
