// Stands between the library and MPI, through MPI's profiling interface. It records what is sent, and can
// play a GPU-aware MPI on top of one that is not.
#pragma once

#include <functional>
#include <string>
#include <vector>

namespace wavefft::test {

struct Shim {
  bool is_gpu_aware = false;       // it says so, and takes device pointers
  std::string version = "A shim";  // reported in the place of the real one

  std::vector<const void*> buffers;  // of sends and of receives
  size_t sent_bytes = 0;
  int waits = 0;                              // for at least one message
  std::vector<std::string>* calls = nullptr;  // gets "send" and "wait"
  std::function<void(const void*)> before_send = nullptr;

  void forget_traffic() { *this = {is_gpu_aware, version, {}, 0, 0, nullptr, before_send}; }
};

Shim& shim();
// If so, the shim passes them on. If not, it copies them through host memory.
bool real_mpi_takes_device_pointers();

}  // namespace wavefft::test
