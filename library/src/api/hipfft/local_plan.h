// A hipFFT plan on one device: both directions and both placements, with one work area.
#pragma once

#include "api/hipfft/request.h"
#include "engine/engine.h"
#include "plan/work_area.h"

namespace wavefft {

class HipfftLocalPlan {
 public:
  HipfftLocalPlan(const HipfftRequest& request, double scale, Device& device, bool allocates);

  // It compiles nothing.
  static size_t work_bytes_of(const HipfftRequest& request, Device& device);
  [[nodiscard]] size_t work_bytes() const { return work_bytes_; }

  // Null leaves it with automatic ones.
  void lend_work_area(void* area);
  void set_callbacks(const ExecutionOptions& callbacks);
  void execute(bool forward, void* in, void* out, Stream stream) const;

 private:
  Device& device_;
  std::vector<std::unique_ptr<const Executable>> variants_;
  size_t work_bytes_ = 0;
  ExecutionOptions callbacks_;
  // The first is the plan's own or the caller's. The second is for callbacks that need more room.
  std::unique_ptr<WorkArea> area_, larger_area_;
  size_t larger_bytes_ = 0;
};

}  // namespace wavefft
