// A request of which one side or both lie in host memory. Those are packed into arrays on the device, and
// unpacked from there.
#pragma once

#include <optional>

#include "api/fftw/on_device.h"
#include "engine/staging.h"

namespace wavefft::fftw {

class Staged {
 public:
  Staged(const Request& request, Placement placement, std::array<bool, 2> on_host, Device& device,
         const Planning& planning);

  // Returns when the output is complete.
  void execute(const Arrays& arrays) const;
  [[nodiscard]] std::string text() const;

 private:
  // One chunk of a side. Its planes follow each other on the device.
  struct Packed {
    int planes = 0, element_bytes = 0;
    std::vector<Extent>
        extents;  // in host memory, in the order of the device's; the chunks' loop is the last
    int64_t plane_bytes = 0;
  };

  void choose_chunks(Problem& problem, Placement placement);
  Packed pack(Problem& problem, bool is_input) const;
  [[nodiscard]] int64_t staging_bytes() const;
  // Where a plane of a chunk lies in the staging memory.
  [[nodiscard]] int64_t offset_of(int side, int plane, int64_t chunk) const;
  [[nodiscard]] std::vector<Transfer> transfers(int side, const Arrays& arrays, int64_t chunk,
                                                char* memory) const;

  Device& device_;
  // A batch is cut into chunks along its last loop, so that one is transformed while others are copied.
  int64_t chunks_ = 1, last_chunk_length_ = 0;
  std::array<Packed, 2> sides_;  // with no planes if it is not on the host
  std::optional<OnDevice> transform_;
};

}  // namespace wavefft::fftw
