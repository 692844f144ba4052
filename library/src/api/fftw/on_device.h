// A request on arrays that a device can reach.
#pragma once

#include "api/fftw/steps.h"
#include "engine/engine.h"

namespace wavefft::fftw {

struct Planning {
  PlanOptions options;
  bool needs_winners = false;  // it fails unless each problem has been measured
};

class OnDevice {
 public:
  OnDevice(const Request& request, Placement placement, Device& device, const Planning& planning);

  // It allocates nothing.
  void enqueue(const Arrays& arrays, Stream stream) const;
  [[nodiscard]] const std::string& text() const { return text_; }

 private:
  void enqueue(const Arrays& arrays, Stream stream, char* memory) const;

  Device& device_;
  Steps steps_;
  std::vector<std::unique_ptr<const Executable>> executables_;
  std::string text_;
  // The work buffer comes first, and then the scratch arrays.
  int64_t work_bytes_ = 0;
  std::array<int64_t, slots> starts_{};
  std::unique_ptr<WorkArea> area_;
};

}  // namespace wavefft::fftw
