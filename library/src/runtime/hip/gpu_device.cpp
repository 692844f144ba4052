#include "runtime/hip/gpu_device.h"

#include <unistd.h>

#include <atomic>
#include <cstdlib>
#include <map>
#include <mutex>

#include "problem/error.h"
#include "runtime/environment.h"
#include "runtime/hip/compiler.h"
#include "runtime/hip/gpu_traits.h"
#include "runtime/hip/hip_api.h"
#include "runtime/hip/launcher.h"
#include "runtime/kernel_cache.h"

namespace wavefft {
namespace {

// Our failures are reported through our own statuses, so the program's hipGetLastError must not find them.
bool succeeded(hipError_t result) noexcept {
  if (result != hipSuccess) static_cast<void>(hipGetLastError());
  return result == hipSuccess;
}

template <class... Parts>
void check(hipError_t result, const Parts&... action) {
  if (succeeded(result)) return;
  fail(result == hipErrorOutOfMemory ? Fault::memory : Fault::failure, "cannot ", action..., ": ",
       hipGetErrorString(result));
}

int current_ordinal() {
  int ordinal = 0;
  check(hipGetDevice(&ordinal), "find the current GPU");
  return ordinal;
}

// Makes a GPU the thread's current one for a scope.
class OnGpu {
 public:
  explicit OnGpu(int ordinal) : previous_(current_ordinal()), switched_(previous_ != ordinal) {
    if (switched_) check(hipSetDevice(ordinal), "switch to GPU ", ordinal);
  }
  ~OnGpu() {
    if (switched_) succeeded(hipSetDevice(previous_));
  }
  OnGpu(const OnGpu&) = delete;
  OnGpu& operator=(const OnGpu&) = delete;

 private:
  int previous_;
  bool switched_;
};

// The same, for a scope that allocates or waits: in the default capture mode, that would fail and would break
// the captures of all threads.
class BesideCaptures {
 public:
  explicit BesideCaptures(int ordinal) : on_gpu_(ordinal) {
    check(hipThreadExchangeStreamCaptureMode(&mode_), "enter relaxed capture mode");
  }
  ~BesideCaptures() { succeeded(hipThreadExchangeStreamCaptureMode(&mode_)); }
  BesideCaptures(const BesideCaptures&) = delete;
  BesideCaptures& operator=(const BesideCaptures&) = delete;

 private:
  OnGpu on_gpu_;
  hipStreamCaptureMode mode_ = hipStreamCaptureModeRelaxed;
};

struct Event {
  Event() { check(hipEventCreate(&handle), "create an event"); }
  ~Event() { succeeded(hipEventDestroy(handle)); }
  Event(const Event&) = delete;
  Event& operator=(const Event&) = delete;

  hipEvent_t handle = nullptr;
};

class GpuKernel final : public Kernel {
 public:
  GpuKernel(int ordinal, hipFunction_t function, const KernelSpec& spec, int architecture_major)
      : ordinal_(ordinal), function_(function), launcher_(function, spec, architecture_major) {}

  [[nodiscard]] Footprint footprint() const override {
    const OnGpu on_gpu(ordinal_);
    Footprint found;
    check(hipFuncGetAttribute(&found.registers, HIP_FUNC_ATTRIBUTE_NUM_REGS, function_), "query a kernel");
    check(hipFuncGetAttribute(&found.private_bytes, HIP_FUNC_ATTRIBUTE_LOCAL_SIZE_BYTES, function_),
          "query a kernel");
    return found;
  }

  void launch(uint32_t groups, const void* arguments, Stream stream) const override {
    if (groups == 0) return;
    const OnGpu on_gpu(ordinal_);
    check(launcher_.launch(groups, arguments, static_cast<hipStream_t>(stream)), "launch ", groups,
          " work-groups");
  }

 private:
  int ordinal_;
  hipFunction_t function_;
  Launcher launcher_;
};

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

class GpuDevice final : public Device {
 public:
  GpuDevice(int ordinal, const hipDeviceProp_t& properties, KernelCache& cache)
      : ordinal_(ordinal),
        name_(properties.name),
        memory_bytes_(properties.totalGlobalMem),
        architecture_major_(properties.major),
        real_traits_(gpu_traits(properties)),
        traits_(real_traits_),
        cache_(cache) {
    const std::string other = variable("WAVEFFT_TRAITS");
    traits_ = with_fusion_wish(other.empty() ? real_traits_ : borrowed_traits(other, real_traits_));
    const BesideCaptures scope(ordinal_);
    for (hipStream_t* stream : {&transfer_stream_, &timing_stream_})
      check(hipStreamCreateWithFlags(stream, hipStreamNonBlocking), "create a stream on ", name_);
  }

  [[nodiscard]] const Traits& traits() const override { return traits_; }
  [[nodiscard]] const std::string& name() const override { return name_; }
  [[nodiscard]] size_t memory_bytes() const override { return memory_bytes_; }
  [[nodiscard]] int ordinal() const override { return ordinal_; }

  std::vector<std::shared_ptr<const Kernel>> load(const std::vector<KernelSpec>& specs) override {
    const BesideCaptures scope(ordinal_);
    const std::vector<CompiledKernel> compiled = cache_.get(kernel_texts(specs));

    std::vector<std::shared_ptr<const Kernel>> kernels;
    kernels.reserve(specs.size());
    const std::lock_guard lock(mutex_);
    for (size_t i = 0; i < specs.size(); ++i) {
      kernels.push_back(
          std::make_shared<GpuKernel>(ordinal_, function(compiled[i]), specs[i], architecture_major_));
    }
    return kernels;
  }

  void* allocate(size_t bytes) override {
    if (bytes == 0) return nullptr;
    const BesideCaptures scope(ordinal_);
    void* memory = nullptr;
    check(hipMalloc(&memory, bytes), "allocate ", bytes, " bytes on ", name_);
    return memory;
  }

  void release(void* memory) noexcept override {
    if (memory != nullptr) undo([&] { return hipFree(memory); });
  }

  void transfer(void* destination, const void* source, size_t bytes) override {
    if (bytes == 0) return;
    const BesideCaptures scope(ordinal_);
    check(hipMemcpyAsync(destination, source, bytes, hipMemcpyDefault, transfer_stream_), "transfer ", bytes,
          " bytes");
    check(hipStreamSynchronize(transfer_stream_), "finish a transfer");
  }

  double time(const std::function<void(Stream)>& enqueue) override {
    const BesideCaptures scope(ordinal_);
    const Event start, stop;
    const std::lock_guard lock(timing_mutex_);
    check(hipEventRecord(start.handle, timing_stream_), "record an event");
    enqueue(timing_stream_);
    check(hipEventRecord(stop.handle, timing_stream_), "record an event");
    check(hipEventSynchronize(stop.handle), "finish a timed run");
    float milliseconds = 0;
    check(hipEventElapsedTime(&milliseconds, start.handle, stop.handle), "read a time");
    return 1e-3 * milliseconds;
  }

  void copy(void* destination, const void* source, size_t bytes) override {
    if (bytes == 0) return;
    const OnGpu on_gpu(ordinal_);
    check(hipMemcpy(destination, source, bytes, hipMemcpyDefault), "copy ", bytes, " bytes");
    synchronize(nullptr);  // hipMemcpy may return before a copy to the GPU has arrived
  }

  void enqueue_zeros(void* destination, size_t bytes, Stream stream) override {
    const OnGpu on_gpu(ordinal_);
    check(hipMemsetAsync(destination, 0, bytes, static_cast<hipStream_t>(stream)), "zero ", bytes, " bytes");
  }

  void synchronize(Stream stream) override {
    const OnGpu on_gpu(ordinal_);
    check(hipStreamSynchronize(static_cast<hipStream_t>(stream)), "wait for the stream");
  }

  Queue queue(Stream stream) override {
    auto* const handle = static_cast<hipStream_t>(stream);
    if (handle == nullptr) return {};  // the null stream cannot be captured
    const OnGpu on_gpu(ordinal_);
    hipStreamCaptureStatus status = hipStreamCaptureStatusNone;
    unsigned long long capture = 0;
    check(hipStreamGetCaptureInfo(handle, &status, &capture), "ask whether the stream is being captured");
    const bool capturing = status != hipStreamCaptureStatusNone;
    return {stream_identity(handle, capturing), capturing ? capture + 1 : 0};  // captures may count from 0
  }

  std::shared_ptr<void> pinned_memory(size_t bytes) override {
    const BesideCaptures scope(ordinal_);
    void* memory = nullptr;
    check(hipHostMalloc(&memory, bytes), "allocate ", bytes, " bytes of pinned host memory");
    return {memory, [this](void* pinned) { undo([&] { return hipHostFree(pinned); }); }};
  }

  std::shared_ptr<void> private_stream() override {
    const BesideCaptures scope(ordinal_);
    hipStream_t stream = nullptr;
    check(hipStreamCreateWithFlags(&stream, hipStreamNonBlocking), "create a stream on ", name_);
    return {stream, [this](hipStream_t made) { undo([&] { return hipStreamDestroy(made); }); }};
  }

  void enqueue_copy(void* destination, const void* source, size_t bytes, const Device* from,
                    Stream stream) override {
    const OnGpu on_gpu(ordinal_);
    auto* const handle = static_cast<hipStream_t>(stream);
    check(from == nullptr ? hipMemcpyAsync(destination, source, bytes, hipMemcpyDefault, handle)
                          : hipMemcpyPeerAsync(destination, ordinal_, source, from->ordinal(), bytes, handle),
          "copy ", bytes, " bytes");
  }

 private:
  template <class Release>
  void undo(Release release) const noexcept {
    try {
      const BesideCaptures scope(ordinal_);
      succeeded(release());
    } catch (const std::exception&) {
      return;  // the runtime has shut down or lost the GPU, and with it what was to be released
    }
  }

  // Modules stay loaded for good, since a captured graph may outlive its plan.
  hipFunction_t function(const CompiledKernel& kernel) {
    hipFunction_t& known = functions_[{kernel.code.get(), kernel.symbol}];
    if (known != nullptr) return known;
    if (modules_.count(kernel.code.get()) == 0) {
      hipModule_t module = nullptr;
      check(hipModuleLoadData(&module, kernel.code->data()), "load a kernel on ", name_);
      modules_[kernel.code.get()] = module;
    }
    hipFunction_t found = nullptr;
    check(hipModuleGetFunction(&found, modules_.at(kernel.code.get()), kernel.symbol.c_str()), "find kernel ",
          kernel.symbol);
#if defined(WAVEFFT_GPU_NVIDIA)
    // The query also loads the kernel, which CUDA would put off until the first launch.
    cudaFuncAttributes attributes{};
    check(cudaFuncGetAttributes(&attributes, static_cast<const void*>(found)), "load kernel ", kernel.symbol);
    const int most = real_traits_.group_shared_bytes - static_cast<int>(attributes.sharedSizeBytes);
    check(cudaKernelSetAttributeForDevice(found, cudaFuncAttributeMaxDynamicSharedMemorySize, most, ordinal_),
          "allow a kernel ", most, " bytes of shared memory");
#endif
    return known = found;
  }

  int ordinal_;
  std::string name_;
  size_t memory_bytes_;
  int architecture_major_;
  Traits real_traits_, traits_;
  KernelCache& cache_;
  hipStream_t transfer_stream_ = nullptr, timing_stream_ = nullptr;
  std::mutex mutex_, timing_mutex_;
  std::map<const void*, hipModule_t> modules_;  // by their code, which the cache keeps
  std::map<std::pair<const void*, std::string>, hipFunction_t> functions_;
};

bool machine_has_gpu() {
  constexpr const char* advice = " (WAVEFFT_BACKEND=host uses the CPU)";
#if defined(WAVEFFT_GPU_AMD)
  // HIP takes a driver that it may not open for no GPU at all.
  constexpr const char* driver = "/dev/kfd";
  require(access(driver, F_OK) != 0 || access(driver, R_OK | W_OK) == 0, Fault::failure,
          "cannot use the GPU: no permission to open ", driver, advice);
#else
  // CUDA has one error for no driver and for one that is too old.
  int version = 0;
  if (!succeeded(cudaDriverGetVersion(&version)) || version == 0) return false;
#endif
  int count = 0;
  const hipError_t result = hipGetDeviceCount(&count);
  if (succeeded(result)) return count > 0;
#if defined(WAVEFFT_GPU_NVIDIA)
  if (result == cudaErrorStubLibrary) return false;
#endif
  require(result == hipErrorNoDevice, Fault::failure, "cannot use the GPU: ", hipGetErrorString(result),
          advice);
  return false;
}

class Gpus {
 public:
  Device& at(int ordinal) {
    const std::lock_guard lock(mutex_);
    if (const auto found = devices_.find(ordinal); found != devices_.end()) return found->second;
    hipDeviceProp_t properties{};
    check(hipGetDeviceProperties(&properties, ordinal), "read the properties of GPU ", ordinal);
    const std::string target = compile_target(properties);
    const auto compile = [compiler =
                              std::make_shared<Compiler>(target)](const std::vector<std::string>& ids) {
      return compiler->stored_or_compiled(ids);
    };
    KernelCache& cache = caches_.try_emplace(target, compile).first->second;
    return devices_.try_emplace(ordinal, ordinal, properties, cache).first->second;
  }

 private:
  std::mutex mutex_;
  std::map<std::string, KernelCache> caches_;  // GPUs of one kind share their compiles
  std::map<int, GpuDevice> devices_;
};

// Null on a machine that has none.
Gpus* gpus() {
  static Gpus* const all = machine_has_gpu() ? new Gpus : nullptr;
  return all;
}

}  // namespace

Device* current_gpu() { return gpus() != nullptr ? &gpus()->at(current_ordinal()) : nullptr; }

Device& gpu_at(int ordinal) {
  int count = 0;
  check(hipGetDeviceCount(&count), "count the GPUs");
  require(ordinal >= 0 && ordinal < count, Fault::failure, "there is no device ", ordinal,
          ": the process sees ", count);
  return gpus()->at(ordinal);
}

}  // namespace wavefft
