#include "distributed/mpi/gpu_awareness.h"

#include "support/environment.h"

namespace wavefft::distributed {
namespace {

bool answers_yes(void* query) { return query != nullptr && reinterpret_cast<int (*)()>(query)() != 0; }

bool takes_cuda_pointers(const FindSymbol& find) {
  // Where MPICH 3.4 keeps its assertions, the other query aborts.
  if (void* const query = find("MPIX_GPU_query_support")) {
    constexpr int cuda = 0, success = 0;
    int answer = 0;
    return reinterpret_cast<int (*)(int, int*)>(query)(cuda, &answer) == success && answer != 0;
  }
  // Open MPI 4 answers for how it was built, even with this switch off.
  const auto* const is_on = static_cast<const bool*>(find("opal_cuda_support"));
  return (is_on == nullptr || *is_on) && answers_yes(find("MPIX_Query_cuda_support"));
}

}  // namespace

bool takes_pointers_of(Vendor vendor, std::string_view version, const FindSymbol& find) {
  if (vendor == Vendor::host) return true;
  if (version.find("CRAY MPICH") != std::string_view::npos)
    return variable("MPICH_GPU_SUPPORT_ENABLED") == "1";
  if (vendor == Vendor::nvidia) return takes_cuda_pointers(find);
  return answers_yes(find("MPIX_Query_rocm_support")) || answers_yes(find("MPIX_Query_hip_support"));
}

}  // namespace wavefft::distributed
