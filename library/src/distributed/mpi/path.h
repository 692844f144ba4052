// Whether messages go straight from device memory, or through pinned host memory.
#pragma once

#include "device/device.h"
#include "distributed/mpi/communicator.h"

namespace wavefft::distributed {

// Collective. It follows WAVEFFT_MPI_BUFFERS, or what MPI can do. If every rank could take either path, both
// are timed, once for a communicator.
Path chosen_path(Communicator& ranks, Device& device);

}  // namespace wavefft::distributed
