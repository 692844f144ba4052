// The ranks that share a transform. This base class is a process on its own; MPI serves several.
#pragma once

#include <atomic>
#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "target/traits.h"

namespace wavefft::distributed {

// The messages of one execution. Several may be under way on one communicator. They are in two
// batches, numbered 0 and 1, which complete separately.
class Mailbox {
 public:
  virtual ~Mailbox() = default;

  // Collective, but does not wait. It starts an execution, and tells all ranks whether this one has failed.
  // It is part of batch 0.
  virtual void open(bool has_failed) { has_any_failed_ = has_failed ? 1 : 0; }
  // Messages between two ranks match in the order of these calls.
  virtual void send(const void* /*data*/, size_t /*bytes*/, int /*rank*/, size_t /*batch*/) {}
  virtual void receive(void* /*data*/, size_t /*bytes*/, int /*rank*/, size_t /*batch*/) {}
  virtual bool has_completed(size_t /*batch*/, bool /*may_wait*/) { return true; }
  // Valid once open() has completed.
  [[nodiscard]] bool has_any_failed() const { return has_any_failed_ != 0; }

 protected:
  int has_any_failed_ = 0;
};

enum class Path { untimed, device, pinned };

class Communicator {
 public:
  virtual ~Communicator() = default;

  [[nodiscard]] virtual int rank() const { return 0; }
  [[nodiscard]] virtual int size() const { return 1; }
  [[nodiscard]] virtual bool reaches_memory_of(Vendor /*vendor*/) const { return true; }

  [[nodiscard]] virtual bool allows_threads() const { return true; }
  // Shared by all that come from one of the program's communicators.
  virtual std::atomic<Path>& faster_path() { return faster_path_; }
  virtual std::unique_ptr<Mailbox> mailbox() { return std::make_unique<Mailbox>(); }

  // These four are collective.
  virtual void add_up(std::vector<double>& /*values*/) {}
  virtual double largest(double value) { return value; }
  virtual std::string broadcast(const std::string& text, int /*root*/) { return text; }
  // The words of every rank, in order.
  virtual std::vector<int64_t> gather(const std::vector<int64_t>& words) { return words; }

  // Collective. If `step` throws on any rank, then on every rank this throws the lowest such rank's error.
  void agree(const std::function<void()>& step);
  // The only collective that such a step may use: largest(), which also hears of a rank that has left the
  // step.
  double largest_in_step(double value) { return settle(value, {}); }

 private:
  double settle(double value, const std::string& error);

  std::atomic<Path> faster_path_{Path::untimed};
};

// These duplicate a communicator, so they are collective. `handle` points to an MPI_Comm. They fail in a
// build without MPI.
std::shared_ptr<const void> copy_mpi_handle(const void* handle);
std::shared_ptr<const void> copy_fortran_handle(int handle);
std::unique_ptr<Communicator> mpi_communicator(const void* handle);

// A process on its own, if the handle is null.
inline std::unique_ptr<Communicator> communicator_of(const std::shared_ptr<const void>& handle) {
  return handle ? mpi_communicator(handle.get()) : std::make_unique<Communicator>();
}

}  // namespace wavefft::distributed
