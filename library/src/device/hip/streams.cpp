#include "device/hip/streams.h"

#include <atomic>

#include "device/hip/calls.h"

namespace wavefft {
namespace {

// 0 unless the stream is being captured.
uint64_t capture_of(hipStream_t stream) {
  hipStreamCaptureStatus status = hipStreamCaptureStatusNone;
  unsigned long long capture = 0;
  check(hipStreamGetCaptureInfo(stream, &status, &capture), "ask whether the stream is being captured");
  return status != hipStreamCaptureStatusNone ? capture + 1 : 0;  // captures may count from 0
}

// Tells apart the streams that may have work in flight.
uint64_t stream_identity(hipStream_t stream, [[maybe_unused]] bool capturing) {
  if (stream == hipStreamPerThread) {
    // Not an address of the thread's: its work can outlive it.
    static std::atomic<uint64_t> next{uint64_t{1} << 63};
    thread_local const uint64_t identity = next++;
    return identity;
  }
#if defined(WAVEFFT_GPU_NVIDIA)
  // CUDA destroys a stream without waiting for its work, and may give its handle to the next one. It has a
  // lasting number for a stream, but asking for that breaks a capture.
  if (!capturing && stream != nullptr) {
    unsigned long long number = 0;
    check(cudaStreamGetId(stream, &number), "identify the stream");
    return number | uint64_t{1} << 62;
  }
#endif
  return reinterpret_cast<uintptr_t>(stream);
}

}  // namespace

Queue queue_of(hipStream_t stream) {
  const uint64_t capture = capture_of(stream);
  return {stream_identity(stream, capture != 0), capture};
}

int device_of_stream(hipStream_t stream) {
  // The null, legacy and per-thread streams are the handles 0, 1 and 2, and belong to whichever GPU is
  // current.
  if (reinterpret_cast<uintptr_t>(stream) <= 2) return current_ordinal();
#if defined(WAVEFFT_GPU_AMD)
  const int ordinal = hipGetStreamDeviceId(stream);
  require(ordinal >= 0, Fault::argument, "the stream is not one of the GPU runtime's");
#else
  int ordinal = current_ordinal();
  // Asking would break a capture.
  if (capture_of(stream) == 0) check(cudaStreamGetDevice(stream, &ordinal), "find the stream's GPU");
#endif
  return ordinal;
}

// Earlier releases of ROCm have no user objects, or let go of them while an instance of the graph can still
// run.
#if defined(WAVEFFT_GPU_NVIDIA) || HIP_VERSION >= 60200000

GraphEnded hold_in_graph(hipStream_t stream, const std::shared_ptr<const void>& held) {
  struct Holding {
    std::shared_ptr<const void> held;
    std::shared_ptr<std::atomic<bool>> ended = std::make_shared<std::atomic<bool>>(false);
  };
  const auto end = [](void* pointer) {
    const std::unique_ptr<Holding> holding(static_cast<Holding*>(pointer));
    release_later(std::move(holding->held));
    *holding->ended = true;
  };
  hipStreamCaptureStatus status = hipStreamCaptureStatusNone;
  hipGraph_t graph = nullptr;
  check(hipStreamGetCaptureInfo_v2(stream, &status, nullptr, &graph, nullptr, nullptr),
        "find the captured graph");
  if (graph == nullptr) return nullptr;  // the capture has failed

  auto holding = std::make_unique<Holding>(Holding{held});
  const GraphEnded ended = holding->ended;
  hipUserObject_t object = nullptr;
  check(hipUserObjectCreate(&object, holding.get(), end, 1, hipUserObjectNoDestructorSync),
        "create a user object");
  static_cast<void>(holding.release());
  if (succeeded(hipGraphRetainUserObject(graph, object, 1, hipGraphUserObjectMove))) return ended;
  succeeded(hipUserObjectRelease(object, 1));
  return nullptr;
}

#else

GraphEnded hold_in_graph(hipStream_t /*stream*/, const std::shared_ptr<const void>& /*held*/) {
  return nullptr;
}

#endif

}  // namespace wavefft
