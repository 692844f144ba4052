#pragma once

#include <memory>
#include <string>

#include "cases/checker/host_array.h"

namespace wavefft::client {

// NaN in every precision, so that reading a gap spoils the result.
constexpr uint8_t input_filler = 0xFF;
// Different, since arithmetic on a NaN may keep its bits, and storing those would go unseen.
constexpr uint8_t output_filler = 0xFE;
constexpr size_t margin_bytes = 1024;

struct Allocator {
  rocfft_status (*allocate)(void**, size_t) = wavefft_malloc;
  rocfft_status (*release)(void*) = wavefft_free;
};

// Device memory between two margins, and a host copy of what it is meant to hold at first.
class GuardedBuffer {
 public:
  // The data starts `shift` bytes past an aligned address.
  GuardedBuffer(std::string name, size_t bytes, size_t margin, size_t shift, uint8_t filler,
                Allocator allocator);

  [[nodiscard]] void* device() const { return static_cast<uint8_t*>(memory_.get()) + before_; }
  [[nodiscard]] Bytes& initial() { return initial_; }
  [[nodiscard]] const Bytes& initial() const { return initial_; }

  void upload() const;
  // Throws if a margin was written.
  [[nodiscard]] Bytes download() const;
  // Throws, naming the first byte that differs from initial().
  void require_initial(const Bytes& contents) const;

 private:
  std::string name_;
  size_t before_, after_;
  uint8_t filler_;
  Bytes initial_;
  std::unique_ptr<void, rocfft_status (*)(void*)> memory_;
};

// All the buffers of one execution.
class GuardedBuffers {
 public:
  // Puts every buffer back as it was before any execution.
  void reset() const;
  // Throws if any byte has changed.
  void verify_nothing_ran() const;
  [[nodiscard]] bool holds(const void* address) const;

 protected:
  // Makes a work buffer full of NaNs, and sets it in `info`.
  void add_work_buffer(size_t bytes, size_t shift, Allocator allocator, rocfft_execution_info info);
  void verify_work_margins() const;

  static constexpr size_t energies = all_roles.size(), work = energies + 1;
  std::array<std::vector<GuardedBuffer>, work + 1> buffers_;  // by role, and then those two
};

}  // namespace wavefft::client
