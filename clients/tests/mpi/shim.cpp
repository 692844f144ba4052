#include "shim.h"

#include <dlfcn.h>
#include <mpi.h>

#include <cstring>
#include <list>

#include "device/device.h"
#include "distributed/mpi/gpu_awareness.h"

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

bool must_bounce() { return shim().is_gpu_aware && !real_mpi_takes_device_pointers(); }

}  // namespace

bool real_mpi_takes_device_pointers() {
  std::vector<char> version(MPI_MAX_LIBRARY_VERSION_STRING + 1);
  int length = 0;
  PMPI_Get_library_version(version.data(), &length);
  const Vendor vendor = current_device().traits().vendor;
  return vendor != Vendor::host &&
         distributed::takes_pointers_of(vendor, version.data(),
                                        [](const char* name) { return dlsym(RTLD_NEXT, name); });
}

Shim& shim() {
  static Shim state;
  return state;
}

}  // namespace wavefft::test

using namespace wavefft::test;

// Like a real MPI, the copies wait for no stream.
extern "C" {

int MPIX_Query_hip_support() { return shim().is_gpu_aware ? 1 : 0; }
int MPIX_Query_rocm_support() { return MPIX_Query_hip_support(); }

int MPIX_GPU_query_support(int /*gpu_type*/, int* is_supported) {
  *is_supported = MPIX_Query_hip_support();
  return MPI_SUCCESS;
}

int MPI_Get_library_version(char* version, int* resultlen) {
  *resultlen = static_cast<int>(shim().version.size());
  std::memcpy(version, shim().version.c_str(), shim().version.size() + 1);
  return MPI_SUCCESS;
}

int MPI_Isend(const void* buf, int count, MPI_Datatype datatype, int dest, int tag, MPI_Comm comm,
              MPI_Request* request) {
  shim().buffers.push_back(buf);
  shim().sent_bytes += count;
  if (shim().calls != nullptr) shim().calls->emplace_back("send");
  if (!must_bounce()) return PMPI_Isend(buf, count, datatype, dest, tag, comm, request);
  void* const copy = bounced(nullptr, count);
  wavefft::current_device().transfer(copy, buf, count);
  return PMPI_Isend(copy, count, datatype, dest, tag, comm, request);
}

int MPI_Irecv(void* buf, int count, MPI_Datatype datatype, int source, int tag, MPI_Comm comm,
              MPI_Request* request) {
  shim().buffers.push_back(buf);
  return PMPI_Irecv(must_bounce() ? bounced(buf, count) : buf, count, datatype, source, tag, comm, request);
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
