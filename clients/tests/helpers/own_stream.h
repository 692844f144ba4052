#pragma once

#include <gtest/gtest.h>

#include <functional>
#include <memory>

#include "common/device_memory.h"
#include "common/require_hip.h"
#include "support/lifetime.h"
#include "wavefft/wavefft.hpp"

namespace wavefft::client {

#ifndef WAVEFFT_GPU_NONE
using Graph = std::shared_ptr<std::remove_pointer_t<hipGraph_t>>;
#endif

// The fixture of tests that the host skips.
class Gpu : public testing::Test {
 protected:
  void SetUp() override {
    if (!uses_gpu()) GTEST_SKIP() << "the back end is the host";
  }
};

// The device memory that all processes hold, or 0 on the host.
inline int64_t gpu_bytes_in_use() {
#ifndef WAVEFFT_GPU_NONE
  size_t free = 0, total = 0;
  if (uses_gpu() && hipMemGetInfo(&free, &total) == hipSuccess) return static_cast<int64_t>(total - free);
#endif
  return 0;
}

// A stream that does not wait for the null one, and an info that names it. On the host, it is null.
class OwnStream : NotCopied {
 public:
  OwnStream() {
#ifndef WAVEFFT_GPU_NONE
    if (uses_gpu()) require_hip(hipStreamCreateWithFlags(&stream_, hipStreamNonBlocking));
#endif
    require_success(rocfft_execution_info_set_stream(info(), stream_));
  }

  [[nodiscard]] rocfft_execution_info info() const { return info_.get(); }
  void synchronize() const { require_success(wavefft_synchronize(stream_)); }

#ifdef WAVEFFT_GPU_NONE
  using Handle = void*;
#else
  using Handle = hipStream_t;

  ~OwnStream() {
    if (stream_ != nullptr) static_cast<void>(hipStreamDestroy(stream_));
  }

  // What `enqueue` does, captured in the strictest mode.
  Graph graph_of(const std::function<void()>& enqueue) const {
    hipGraph_t graph = nullptr;
    require_hip(hipStreamBeginCapture(stream_, hipStreamCaptureModeGlobal));
    try {
      enqueue();
    } catch (...) {
      static_cast<void>(hipStreamEndCapture(stream_, &graph));  // or every later test would fail too
      throw;
    }
    require_hip(hipStreamEndCapture(stream_, &graph));
    return {graph, hipGraphDestroy};
  }

  // A function that launches the graph and waits.
  [[nodiscard]] std::function<void()> replay_of(const Graph& graph) const {
    hipGraphExec_t instance = nullptr;
    require_hip(hipGraphInstantiateWithFlags(&instance, graph.get(), 0));
    const std::shared_ptr<std::remove_pointer_t<hipGraphExec_t>> ready(instance, hipGraphExecDestroy);
    return [this, ready] {
      require_hip(hipGraphLaunch(ready.get(), stream_));
      synchronize();
    };
  }

  std::function<void()> capture(const std::function<void()>& enqueue) const {
    return replay_of(graph_of(enqueue));
  }
#endif

  [[nodiscard]] Handle handle() const { return stream_; }

 private:
  Handle stream_ = nullptr;
  execution_info info_;
};

}  // namespace wavefft::client
