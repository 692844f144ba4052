// What a hipfftHandle points to, and the requests that fill one.
#pragma once

#undef HIPFFT_EXPORT
#define HIPFFT_EXPORT __attribute__((visibility("default")))

#include <atomic>
#include <memory>
#include <optional>
#include <vector>

#include "api/common/log.h"
#include "api/common/problem_text.h"
#include "engine/engine.h"
#include "hipfft/hipfftXt.h"
#include "plan/work_area.h"

namespace wavefft {

template <>
hipfftResult status_of(Fault fault);

template <class Body>
hipfftResult hipfft_call(const char* function, Body body) noexcept {
  return guarded<hipfftResult>(function, body);
}

struct HipfftType {
  Precision precision = Precision::f32;
  Storage in = Storage::interleaved, out = Storage::interleaved;

  [[nodiscard]] bool is_real() const { return in != out; }
  bool operator==(const HipfftType& other) const {
    return precision == other.precision && in == other.in && out == other.out;
  }
};

HipfftType type_of(const hipfftType& type);

// The arguments of a call that plans, once they are checked. Lists are slowest first.
struct HipfftRequest {
  struct Layout {
    std::vector<int64_t> embed;  // none if the data is packed
    int64_t stride = 1, distance = 0;
  };

  HipfftType type;
  std::vector<int64_t> lengths;
  int64_t batch = 1;
  Layout in, out;
};

HipfftRequest packed_request(const std::vector<int64_t>& lengths, const hipfftType& type, int batch);
// For int and long long.
template <class Int>
HipfftRequest many_request(HipfftType type, int rank, const Int* n, const Int* inembed, Int istride,
                           Int idist, const Int* onembed, Int ostride, Int odist, Int batch);

// A problem for each direction and placement that the layout allows. There is at least one.
std::vector<DescribedProblem> variants_of(const HipfftRequest& request, double scale);

// Gives the work size of a request without compiling anything.
void estimate(const HipfftRequest& request, size_t* work_size);

}  // namespace wavefft

struct hipfftHandle_t {
 public:
  [[nodiscard]] bool is_planned() const { return !variants_.empty(); }
  // Each returns the handle, which must not be NULL and must be in that state.
  static hipfftHandle_t& any(hipfftHandle plan);
  static hipfftHandle_t& blank(hipfftHandle plan);
  static hipfftHandle_t& planned(hipfftHandle plan);

  // If this fails, the handle stays blank.
  void plan(const wavefft::HipfftRequest& request, size_t* work_size);
  [[nodiscard]] const wavefft::HipfftType& type() const { return type_; }
  [[nodiscard]] size_t work_bytes() const { return work_bytes_; }

  void lend_work_area(void* area);
  void set_callback(bool is_store, wavefft::Callback callback);
  void execute(const wavefft::HipfftType& type, void* in, void* out, int direction) const;

  bool allocates = true;
  double scale = 1;
  std::atomic<wavefft::Stream> stream{nullptr};

 private:
  wavefft::HipfftType type_;
  std::vector<std::unique_ptr<const wavefft::Executable>> variants_;
  size_t work_bytes_ = 0;
  wavefft::ExecutionOptions options_;
  // The first is the handle's own or the caller's. The second is for callbacks that need more room.
  std::unique_ptr<wavefft::WorkArea> area_, larger_area_;
  size_t larger_bytes_ = 0;
};
