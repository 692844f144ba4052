#include "shim.h"

#include <mpi.h>

#include <cstring>
#include <list>

#include "runtime/device.h"

namespace wavefft::test {
namespace {

struct Bounce {
  void* destination;  // null for a send
  std::vector<char> bytes;
};

std::list<Bounce> bounces;

void* bounced(void* destination, int count) {
  return bounces.emplace_back(Bounce{destination, std::vector<char>(count)}).bytes.data();
}

}  // namespace

Shim& shim() {
  static Shim state;
  return state;
}

}  // namespace wavefft::test

using namespace wavefft::test;

// Like a real MPI, the copies wait for no stream.
extern "C" {

int MPIX_Query_cuda_support() { return shim().is_gpu_aware ? 1 : 0; }
int MPIX_Query_rocm_support() { return shim().is_gpu_aware ? 1 : 0; }

int MPI_Get_library_version(char* version, int* resultlen) {
  if (shim().version.empty()) return PMPI_Get_library_version(version, resultlen);
  *resultlen = static_cast<int>(shim().version.size());
  std::memcpy(version, shim().version.c_str(), shim().version.size() + 1);
  return MPI_SUCCESS;
}

int MPI_Isend(const void* buf, int count, MPI_Datatype datatype, int dest, int tag, MPI_Comm comm,
              MPI_Request* request) {
  shim().buffers.push_back(buf);
  shim().sent_bytes += count;
  if (shim().calls != nullptr) shim().calls->emplace_back("send");
  if (!shim().is_gpu_aware) return PMPI_Isend(buf, count, datatype, dest, tag, comm, request);
  void* const copy = bounced(nullptr, count);
  wavefft::current_device().transfer(copy, buf, count);
  return PMPI_Isend(copy, count, datatype, dest, tag, comm, request);
}

int MPI_Irecv(void* buf, int count, MPI_Datatype datatype, int source, int tag, MPI_Comm comm,
              MPI_Request* request) {
  shim().buffers.push_back(buf);
  return PMPI_Irecv(shim().is_gpu_aware ? bounced(buf, count) : buf, count, datatype, source, tag, comm,
                    request);
}

int MPI_Waitall(int count, MPI_Request array_of_requests[], MPI_Status* array_of_statuses) {
  shim().waits += count != 0 ? 1 : 0;
  if (shim().calls != nullptr) shim().calls->emplace_back("wait");
  const int result = PMPI_Waitall(count, array_of_requests, array_of_statuses);
  for (const Bounce& bounce : bounces) {
    if (bounce.destination != nullptr)
      wavefft::current_device().transfer(bounce.destination, bounce.bytes.data(), bounce.bytes.size());
  }
  bounces.clear();
  return result;
}
}
