// hipFFT's formats for data on several GPUs and ranks, as bricks.
#pragma once

#include "api/hipfft/request.h"
#include "distributed/planning/given_fields.h"

namespace wavefft {

// Where the data of a handle's next plan lies.
struct Spread {
  std::vector<int> gpus;
  std::shared_ptr<const void> mpi_comm;
  std::optional<std::array<distributed::GivenBrick, 2>> boxes;  // of this rank's input and output
  bool forward_starts_shuffled = false;                         // and the inverse does not

  [[nodiscard]] bool has_ranks() const { return mpi_comm != nullptr; }
  [[nodiscard]] Device& first_device() const { return gpus.empty() ? current_device() : device_at(gpus[0]); }
};

// Slabs divide the batch or, if there is none, the slowest axis. In place, their real rows are padded.
// Shuffled slabs divide the next axis, which saves a transform of them its second exchange.
enum class Format { compact, in_place, shuffled };

class Formats {
 public:
  Formats(HipfftRequest request, const Spread& spread, int rank, int ranks);

  [[nodiscard]] const HipfftRequest& request() const { return request_; }
  [[nodiscard]] const std::vector<int>& gpus() const { return gpus_; }
  // Otherwise shuffled slabs are the same as those in place.
  [[nodiscard]] bool shuffles() const {
    return !boxes_ && request_.batch == 1 && request_.lengths.size() > 1;
  }
  [[nodiscard]] bool has_boxes() const { return boxes_.has_value(); }
  [[nodiscard]] int element_bytes(bool is_input) const;

  // These have an entry for each GPU.
  [[nodiscard]] distributed::GivenField bricks(Format format, bool is_input) const;
  [[nodiscard]] std::vector<size_t> bytes(Format format, bool is_input) const;
  // Enough for both sides, in place and shuffled.
  [[nodiscard]] std::vector<size_t> bytes_in_place() const;

 private:
  [[nodiscard]] bool is_real(bool is_input) const {
    return (is_input ? request_.type.in : request_.type.out) == Storage::real;
  }

  HipfftRequest request_;
  std::vector<int> gpus_;
  std::optional<std::array<distributed::GivenBrick, 2>> boxes_;
  int rank_, ranks_;
};

}  // namespace wavefft
