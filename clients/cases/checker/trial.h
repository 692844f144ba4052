#pragma once

#include "cases/checker/guarded_buffer.h"
#include "cases/plan.h"

namespace wavefft::client {

enum class Signal {
  random,      // about uniform in [-0.5, 0.5), and not Hermitian
  bytes,       // likewise, in multiples of 1 / 256
  nan_entry,   // random, but batch entry 1 is NaN
  loud_entry,  // random, but batch entry 1 is a million times louder
  delicate,  // zeros of both signs and subnormal numbers, in some entries alone and in others among the rest
};

// The filled buffers of one case, for any way of executing it. Gaps, and the entries of the input that a
// window drops, hold a filler that spoils any result.
class Trial : public GuardedBuffers {
 public:
  explicit Trial(Case problem, Signal signal = Signal::random, Allocator allocator = {});

  [[nodiscard]] Planes pointers(Role role) const;
  [[nodiscard]] Planes in() const { return pointers(input); }
  [[nodiscard]] Planes out() const { return pointers(output); }

  [[nodiscard]] const HostArray& initial(Role role) const { return initial_.at(role); }
  [[nodiscard]] double* sums() const;  // the energies, or null

  void lend_work_buffer(size_t bytes, rocfft_execution_info info);
  // With the spectrum, factors and energies, and a work buffer of this size.
  [[nodiscard]] execution_info make_info(size_t work_bytes = 0);

  // The output's buffers, and then any energies.
  [[nodiscard]] std::vector<Bytes> result() const;
  // Throws unless the result is right and nothing else was written. Returns result().
  std::vector<Bytes> verify() const;

 private:
  [[nodiscard]] Role owner(Role role) const { return role == output && problem_.in_place ? input : role; }
  [[nodiscard]] std::vector<Bytes> download(size_t role) const;
  void fill(Role role) const;
  void verify_untouched(Role role, std::vector<Bytes> contents) const;
  void verify_copied(const HostArray& result, double scale) const;

  Case problem_;
  Signal signal_;
  Allocator allocator_;
  HostArrays initial_;
};

// For executions that overlap.
std::vector<Trial> trials_of(const Case& problem, size_t count);

}  // namespace wavefft::client
