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

using SharedPath = std::shared_ptr<std::atomic<Path>>;

// It is an attribute of the communicator, which duplicates inherit.
std::atomic<Path>& faster_path_of(MPI_Comm comm) {
  static const int key = [] {
    const auto copy = [](MPI_Comm, int, void*, void* value, void* result, int* is_copied) {
      void* const twin = *static_cast<void**>(result) =
          new (std::nothrow) SharedPath(*static_cast<SharedPath*>(value));
      *is_copied = twin != nullptr ? 1 : 0;
      return MPI_SUCCESS;
    };
    const auto destroy = [](MPI_Comm, int, void* value, void*) {
      delete static_cast<SharedPath*>(value);
      return MPI_SUCCESS;
    };
    int created = 0;
    check(MPI_Comm_create_keyval(copy, destroy, &created, nullptr), "MPI_Comm_create_keyval");
    return created;
  }();
  SharedPath* path = nullptr;
  int is_set = 0;
  check(MPI_Comm_get_attr(comm, key, static_cast<void*>(&path), &is_set), "MPI_Comm_get_attr");
  if (is_set != 0) return **path;
  auto fresh = std::make_unique<SharedPath>(std::make_shared<std::atomic<Path>>(Path::untimed));
  check(MPI_Comm_set_attr(comm, key, fresh.get()), "MPI_Comm_set_attr");
  return **fresh.release();
}

// A duplicate keeps our messages and our error handler apart from the program's, and outlives its
// communicator.
std::shared_ptr<const MPI_Comm> duplicate(MPI_Comm given) {
  require_running();
  const std::shared_ptr<MPI_Comm> copy(new MPI_Comm(MPI_COMM_NULL), [](MPI_Comm* comm) {
    if (*comm != MPI_COMM_NULL && is_running()) MPI_Comm_free(comm);
    delete comm;
  });
  faster_path_of(given);
  check(MPI_Comm_dup(given, copy.get()), "MPI_Comm_dup");
  MPI_Comm_set_errhandler(*copy, MPI_ERRORS_RETURN);
  return copy;
}

class MpiMailbox final : public Mailbox {
 public:
  MpiMailbox(MPI_Comm comm, unsigned& executions) : comm_(comm), executions_(executions) {}

  void open(bool has_failed) override {
    require_running();
    constexpr unsigned tags = 1 << 15;  // as many as every MPI has
    tag_ = static_cast<int>(executions_++ % tags);
    Mailbox::open(has_failed);
    check(MPI_Iallreduce(MPI_IN_PLACE, &has_any_failed_, 1, MPI_INT, MPI_MAX, comm_, &new_request(0)),
          "MPI_Iallreduce");
  }

  void send(const void* data, size_t bytes, int rank, size_t batch) override {
    start(MPI_Isend, "MPI_Isend", static_cast<const char*>(data), bytes, rank, batch);
  }

  void receive(void* data, size_t bytes, int rank, size_t batch) override {
    start(MPI_Irecv, "MPI_Irecv", static_cast<char*>(data), bytes, rank, batch);
  }

  bool has_completed(size_t batch, bool may_wait) override {
    std::vector<MPI_Request>& requests = batches_.at(batch);
    if (requests.empty()) return true;
    const auto count = static_cast<int>(requests.size());
    int are_complete = 1;
    const int result = may_wait ? MPI_Waitall(count, requests.data(), MPI_STATUSES_IGNORE)
                                : MPI_Testall(count, requests.data(), &are_complete, MPI_STATUSES_IGNORE);
    if (are_complete != 0 || result != MPI_SUCCESS) requests.clear();
    check(result, may_wait ? "MPI_Waitall" : "MPI_Testall");
    return are_complete != 0;
  }

 private:
  MPI_Request& new_request(size_t batch) { return batches_.at(batch).emplace_back(MPI_REQUEST_NULL); }

  // MPI counts in ints.
  template <class Function, class Byte>
  void start(Function function, const char* name, Byte* data, size_t bytes, int rank, size_t batch) {
    constexpr size_t most = size_t{1} << 30;
    for (size_t done = 0; done < bytes; done += most) {
      const auto count = static_cast<int>(std::min(most, bytes - done));
      check(function(data + done, count, MPI_BYTE, rank, tag_, comm_, &new_request(batch)), name);
    }
  }

  MPI_Comm comm_;
  unsigned& executions_;
  int tag_ = 0;
  std::array<std::vector<MPI_Request>, 2> batches_;
};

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

  [[nodiscard]] bool allows_threads() const override {
    require_running();
    int level = 0;
    check(MPI_Query_thread(&level), "MPI_Query_thread");
    return level == MPI_THREAD_MULTIPLE;
  }

  std::atomic<Path>& faster_path() override { return faster_path_of(comm_); }

  std::unique_ptr<Mailbox> mailbox() override {
    return size_ == 1 ? Communicator::mailbox() : std::make_unique<MpiMailbox>(comm_, executions_);
  }

  void add_up(std::vector<double>& values) override {
    constexpr size_t most = size_t{1} << 27;
    for (size_t done = 0; done < values.size() && size_ > 1; done += most) {
      const auto count = static_cast<int>(std::min(most, values.size() - done));
      check(MPI_Allreduce(MPI_IN_PLACE, &values[done], count, MPI_DOUBLE, MPI_SUM, comm_), "MPI_Allreduce");
    }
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

 private:
  std::shared_ptr<const MPI_Comm> owner_;
  MPI_Comm comm_;
  int rank_ = 0, size_ = 1;
  unsigned executions_ = 0;
};

}  // namespace

std::shared_ptr<const void> copy_mpi_handle(const void* handle) {
  const MPI_Comm comm = *static_cast<const MPI_Comm*>(handle);
  require(comm != MPI_COMM_NULL, Fault::argument, "comm_handle points to MPI_COMM_NULL");
  // Before MPI starts, it can only be a predefined one, which is never freed.
  return is_running() ? duplicate(comm) : std::make_shared<const MPI_Comm>(comm);
}

std::shared_ptr<const void> copy_fortran_handle(int handle) {
  require_running();
  const auto comm = MPI_Comm_f2c(handle);
  // Open MPI gives a null pointer for a number that it does not know.
  require(comm != MPI_COMM_NULL && comm != MPI_Comm{}, Fault::argument, "comm is ", handle,
          ", which is MPI_COMM_NULL or no communicator");
  return duplicate(comm);
}

std::unique_ptr<Communicator> mpi_communicator(const void* handle) {
  return std::make_unique<Mpi>(*static_cast<const MPI_Comm*>(handle));
}

}  // namespace wavefft::distributed
