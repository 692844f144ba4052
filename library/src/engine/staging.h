// Moves arrays between host memory and packed ones on a device, in both directions at once.
#pragma once

#include <mutex>

#include "device/device.h"
#include "engine/host_array.h"

namespace wavefft {

struct Transfer {
  HostArray on_host;
  char* on_device;
};

// Each device has one set of buffers and streams for this, which an object holds for as long as it lives. So
// threads take turns, as they would have to on the bus.
class Staging {
 public:
  explicit Staging(Device& device);
  ~Staging();
  Staging(const Staging&) = delete;
  Staging& operator=(const Staging&) = delete;

  // Device memory of at least this size, which stays for the next holder.
  char* reserve(int64_t bytes);
  // For other work, beside the copies.
  [[nodiscard]] Stream stream() const;
  // Returns when all have arrived.
  void move(const std::vector<Transfer>& uploads, const std::vector<Transfer>& downloads);

  static void release_all();

 private:
  struct Resources;
  class Direction;

  Device& device_;
  Resources& resources_;
  std::lock_guard<std::mutex> turn_;
  bool has_started_ = false;
};

}  // namespace wavefft
