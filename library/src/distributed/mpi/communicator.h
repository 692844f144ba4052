// The ranks that share a transform. This base class is a process on its own; MPI serves several.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "target/traits.h"

namespace wavefft::distributed {

class Communicator {
 public:
  virtual ~Communicator() = default;

  [[nodiscard]] virtual int rank() const { return 0; }
  [[nodiscard]] virtual int size() const { return 1; }
  [[nodiscard]] virtual bool reaches_memory_of(Vendor /*vendor*/) const { return true; }

  // These three are collective.
  virtual double largest(double value) { return value; }
  virtual std::string broadcast(const std::string& text, int /*root*/) { return text; }
  // The words of every rank, in order.
  virtual std::vector<int64_t> gather(const std::vector<int64_t>& words) { return words; }

  // Messages between two ranks match in the order of these calls. They are complete after wait().
  virtual void send(const void* /*data*/, size_t /*bytes*/, int /*rank*/) {}
  virtual void receive(void* /*data*/, size_t /*bytes*/, int /*rank*/) {}
  virtual void wait() {}

  // Collective. If `step` throws on any rank, then on every rank this throws the lowest such rank's error.
  void agree(const std::function<void()>& step);
  // The only collective that such a step may use: largest(), which also hears of a rank that has left the
  // step.
  double largest_in_step(double value) { return settle(value, {}); }

 private:
  double settle(double value, const std::string& error);
};

// Both duplicate the MPI_Comm at `handle`, so both are collective. They fail in a build without MPI.
std::shared_ptr<const void> copy_mpi_handle(const void* handle);
std::unique_ptr<Communicator> mpi_communicator(const void* handle);

}  // namespace wavefft::distributed
