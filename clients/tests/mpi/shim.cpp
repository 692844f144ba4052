#include "shim.h"

#include <dlfcn.h>
#include <mpi.h>

#include <cstring>
#include <list>
#include <map>
#include <mutex>
#include <thread>

#include "device/device.h"
#include "distributed/mpi/gpu_awareness.h"

namespace wavefft::test {
namespace {

struct Bounce {
  void* destination;  // null for a send
  std::vector<char> bytes;
};

std::mutex mutex;
std::map<MPI_Request, std::list<Bounce>> messages;  // under way; MPI may give several one handle

// After the requests have completed. Returns whether any was a message.
bool delivered(const std::vector<MPI_Request>& requests) {
  bool has_message = false;
  for (MPI_Request request : requests) {
    const auto node = messages.extract(request);
    if (!node) continue;
    has_message = true;
    for (const Bounce& bounce : node.mapped()) {
      if (bounce.destination != nullptr)
        current_device().transfer(bounce.destination, bounce.bytes.data(), bounce.bytes.size());
    }
  }
  return has_message;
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
  const std::lock_guard lock(mutex);
  shim().buffers.push_back(buf);
  shim().sent_bytes += count;
  if (shim().calls != nullptr) shim().calls->emplace_back("send");
  if (shim().before_send) shim().before_send(buf);
  Bounce bounce{nullptr, std::vector<char>(must_bounce() ? count : 0)};
  if (must_bounce()) wavefft::current_device().transfer(bounce.bytes.data(), buf, count);
  const int result =
      PMPI_Isend(must_bounce() ? bounce.bytes.data() : buf, count, datatype, dest, tag, comm, request);
  messages[*request].push_back(std::move(bounce));
  return result;
}

int MPI_Irecv(void* buf, int count, MPI_Datatype datatype, int source, int tag, MPI_Comm comm,
              MPI_Request* request) {
  const std::lock_guard lock(mutex);
  shim().buffers.push_back(buf);
  Bounce bounce{must_bounce() ? buf : nullptr, std::vector<char>(must_bounce() ? count : 0)};
  const int result =
      PMPI_Irecv(must_bounce() ? bounce.bytes.data() : buf, count, datatype, source, tag, comm, request);
  messages[*request].push_back(std::move(bounce));
  return result;
}

// It holds the lock, since a handle that one thread completes may be given to another at once.
int MPI_Testall(int count, MPI_Request array_of_requests[], int* flag, MPI_Status* array_of_statuses) {
  const std::lock_guard lock(mutex);
  const std::vector<MPI_Request> requests(array_of_requests, array_of_requests + count);
  const int result = PMPI_Testall(count, array_of_requests, flag, array_of_statuses);
  if (*flag == 0 || !delivered(requests)) return result;
  ++shim().waits;
  if (shim().calls != nullptr) shim().calls->emplace_back("wait");
  return result;
}

int MPI_Waitall(int count, MPI_Request array_of_requests[], MPI_Status* array_of_statuses) {
  for (int flag = 0;; std::this_thread::yield()) {
    const int result = MPI_Testall(count, array_of_requests, &flag, array_of_statuses);
    if (flag != 0 || result != MPI_SUCCESS) return result;
  }
}
}
