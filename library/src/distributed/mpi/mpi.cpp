// The library's only use of MPI.
#include <dlfcn.h>
#include <mpi.h>

#include <algorithm>
#include <array>
#include <numeric>

#include "distributed/mpi/communicator.h"
#include "distributed/mpi/gpu_awareness.h"
#include "support/error.h"

namespace wavefft::distributed {
namespace {

void check(int result, const char* function) {
  if (result == MPI_SUCCESS) return;
  std::array<char, MPI_MAX_ERROR_STRING + 1> text{};
  int length = 0;
  MPI_Error_string(result, text.data(), &length);
  fail(Fault::failure, function, " failed: ", text.data());
}

bool is_running() noexcept {
  int initialized = 0, finalized = 0;
  MPI_Initialized(&initialized);
  MPI_Finalized(&finalized);
  return initialized != 0 && finalized == 0;
}

void require_running() {
  require(is_running(), Fault::failure, "MPI has not been initialised, or has been finalised");
}

// A duplicate keeps our messages and our error handler apart from the program's, and outlives its
// communicator.
std::shared_ptr<const MPI_Comm> duplicate(MPI_Comm given) {
  require_running();
  const std::shared_ptr<MPI_Comm> copy(new MPI_Comm(MPI_COMM_NULL), [](MPI_Comm* comm) {
    if (*comm != MPI_COMM_NULL && is_running()) MPI_Comm_free(comm);
    delete comm;
  });
  check(MPI_Comm_dup(given, copy.get()), "MPI_Comm_dup");
  MPI_Comm_set_errhandler(*copy, MPI_ERRORS_RETURN);
  return copy;
}

class Mpi final : public Communicator {
 public:
  explicit Mpi(MPI_Comm given) : owner_(duplicate(given)), comm_(*owner_) {
    int joins_two_groups = 0;
    check(MPI_Comm_test_inter(comm_, &joins_two_groups), "MPI_Comm_test_inter");
    require(joins_two_groups == 0, Fault::argument, "the communicator is an intercommunicator");
    check(MPI_Comm_rank(comm_, &rank_), "MPI_Comm_rank");
    check(MPI_Comm_size(comm_, &size_), "MPI_Comm_size");
  }

  [[nodiscard]] int rank() const override { return rank_; }
  [[nodiscard]] int size() const override { return size_; }

  [[nodiscard]] bool reaches_memory_of(Vendor vendor) const override {
    std::vector<char> version(MPI_MAX_LIBRARY_VERSION_STRING + 1);
    int length = 0;
    check(MPI_Get_library_version(version.data(), &length), "MPI_Get_library_version");
    return takes_pointers_of(vendor, version.data(),
                             [](const char* name) { return dlsym(RTLD_DEFAULT, name); });
  }

  double largest(double value) override {
    require_running();
    double result = 0;
    check(MPI_Allreduce(&value, &result, 1, MPI_DOUBLE, MPI_MAX, comm_), "MPI_Allreduce");
    return result;
  }

  std::string broadcast(const std::string& text, int root) override {
    auto length = static_cast<int>(text.size());
    check(MPI_Bcast(&length, 1, MPI_INT, root, comm_), "MPI_Bcast");
    std::string result = text;
    result.resize(length);
    check(MPI_Bcast(result.data(), length, MPI_CHAR, root, comm_), "MPI_Bcast");
    return result;
  }

  std::vector<int64_t> gather(const std::vector<int64_t>& words) override {
    const auto count = static_cast<int>(words.size());
    std::vector<int> counts(size_), starts(size_ + 1);
    check(MPI_Allgather(&count, 1, MPI_INT, counts.data(), 1, MPI_INT, comm_), "MPI_Allgather");
    std::partial_sum(counts.begin(), counts.end(), starts.begin() + 1);
    std::vector<int64_t> all(starts.back());
    check(MPI_Allgatherv(words.data(), count, MPI_INT64_T, all.data(), counts.data(), starts.data(),
                         MPI_INT64_T, comm_),
          "MPI_Allgatherv");
    return all;
  }

  void send(const void* data, size_t bytes, int rank) override {
    start(MPI_Isend, "MPI_Isend", static_cast<const char*>(data), bytes, rank);
  }

  void receive(void* data, size_t bytes, int rank) override {
    start(MPI_Irecv, "MPI_Irecv", static_cast<char*>(data), bytes, rank);
  }

  void wait() override {
    const int result = MPI_Waitall(static_cast<int>(requests_.size()), requests_.data(), MPI_STATUSES_IGNORE);
    requests_.clear();
    check(result, "MPI_Waitall");
  }

 private:
  // MPI counts in ints.
  template <class Function, class Byte>
  void start(Function function, const char* name, Byte* data, size_t bytes, int rank) {
    constexpr size_t most = size_t{1} << 30;
    for (size_t done = 0; done < bytes; done += most) {
      const auto count = static_cast<int>(std::min(most, bytes - done));
      check(function(data + done, count, MPI_BYTE, rank, 0, comm_, &requests_.emplace_back(MPI_REQUEST_NULL)),
            name);
    }
  }

  std::shared_ptr<const MPI_Comm> owner_;
  MPI_Comm comm_;
  int rank_ = 0, size_ = 1;
  std::vector<MPI_Request> requests_;
};

}  // namespace

std::shared_ptr<const void> copy_mpi_handle(const void* handle) {
  const MPI_Comm comm = *static_cast<const MPI_Comm*>(handle);
  require(comm != MPI_COMM_NULL, Fault::argument, "comm_handle points to MPI_COMM_NULL");
  // Before MPI starts, it can only be a predefined one, which is never freed.
  return is_running() ? duplicate(comm) : std::make_shared<const MPI_Comm>(comm);
}

std::unique_ptr<Communicator> mpi_communicator(const void* handle) {
  return std::make_unique<Mpi>(*static_cast<const MPI_Comm*>(handle));
}

}  // namespace wavefft::distributed
