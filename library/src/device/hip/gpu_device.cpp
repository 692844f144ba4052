#include "device/hip/gpu_device.h"

#include <unistd.h>

#include <map>
#include <mutex>

#include "cache/kernel_cache.h"
#include "device/hip/allocations.h"
#include "device/hip/calls.h"
#include "device/hip/compiler_process.h"
#include "device/hip/gpu_traits.h"
#include "device/hip/launcher.h"
#include "device/hip/streams.h"
#include "device/hip/support_files.h"
#include "support/environment.h"
#include "support/error.h"
#include "support/forks.h"
#include "support/lifetime.h"

namespace wavefft {
namespace {

constexpr const char* outlived_a_reset = "the GPU has been reset since the plan was made";

// Releases something that was made in this generation, unless a reset has done so.
template <class Release>
void undo(int ordinal, ResetWatch& resets, uint64_t generation, Release release) noexcept {
  if (resets.generation() != generation) return;
  try {
    const BesideCaptures scope(ordinal);
    succeeded(release());
  } catch (const std::exception&) {
    return;  // the runtime has shut down or lost the GPU, and with it what was to be released
  }
}

class GpuEvent final : public Event, private NotCopied {
 public:
  GpuEvent(int ordinal, ResetWatch& resets, unsigned flags) : ordinal_(ordinal), resets_(resets) {
    const BesideCaptures scope(ordinal_);
    generation_ = resets_.arm();
    check(hipEventCreateWithFlags(&handle_, flags), "create an event");
  }
  ~GpuEvent() override {
    undo(ordinal_, resets_, generation_, [&] { return hipEventDestroy(handle_); });
  }

  void record(Stream stream) override {
    const OnGpu on_gpu(ordinal_);
    check(hipEventRecord(handle(), static_cast<hipStream_t>(stream)), "record an event");
  }

  [[nodiscard]] bool has_passed() const override {
    const BesideCaptures scope(ordinal_);
    const hipError_t result = hipEventQuery(handle());
    if (result != hipErrorNotReady) check(result, "finish the work before an event");
    return succeeded(result);
  }

  void wait() const override {
    const BesideCaptures scope(ordinal_);
    check(hipEventSynchronize(handle()), "finish the work before an event");
  }

  void hold_back(Stream stream, int ordinal) const override {
    const OnGpu on_gpu(ordinal);
    check(hipStreamWaitEvent(static_cast<hipStream_t>(stream), handle(), 0), "order two streams");
  }

  [[nodiscard]] hipEvent_t handle() const {
    require(resets_.generation() == generation_, Fault::failure, outlived_a_reset);
    return handle_;
  }

 private:
  int ordinal_;
  ResetWatch& resets_;
  uint64_t generation_ = 0;
  hipEvent_t handle_ = nullptr;
};

class GpuKernel final : public Kernel {
 public:
  GpuKernel(int ordinal, ResetWatch& resets, hipFunction_t function, const KernelSpec& spec,
            int architecture_major)
      : ordinal_(ordinal),
        resets_(resets),
        generation_(resets.last_generation()),
        function_(function),
        launcher_(function, spec, architecture_major) {}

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
    auto* const handle = static_cast<hipStream_t>(stream);
    if (resets_.last_generation() == generation_ && launcher_.launches_directly(groups, arguments, handle))
      return;
    require(resets_.generation() == generation_, Fault::failure, outlived_a_reset);
    check(launcher_.launch(groups, arguments, handle), "launch ", groups, " work-groups");
  }

 private:
  int ordinal_;
  ResetWatch& resets_;
  uint64_t generation_;
  hipFunction_t function_;
  Launcher launcher_;
};

// GPUs of one kind share their compiles.
struct Compiled {
  explicit Compiled(const std::string& target) : compiler(target) {}

  Compiler compiler;
  KernelCache cache{
      [this](const std::vector<std::string>& texts) { return compiler.stored_or_compiled(texts); }};
};

class GpuDevice final : public Device {
 public:
  GpuDevice(int ordinal, const hipDeviceProp_t& properties, Compiled& compiled)
      : ordinal_(ordinal),
        name_(properties.name),
        memory_bytes_(properties.totalGlobalMem),
        architecture_major_(properties.major),
        real_traits_(gpu_traits(properties)),
        traits_(real_traits_),
        compiler_(compiled.compiler),
        cache_(compiled.cache) {
    const std::string other = variable("WAVEFFT_TRAITS");
    if (!other.empty()) traits_ = borrowed_traits(other, real_traits_);
  }

  [[nodiscard]] const Traits& traits() const override { return traits_; }
  [[nodiscard]] const std::string& name() const override { return name_; }
  [[nodiscard]] size_t memory_bytes() const override { return memory_bytes_; }
  [[nodiscard]] int ordinal() const override { return ordinal_; }
  Memory memory_at(const void* address) override { return kind_of_memory(address); }
  int ordinal_of_memory(const void* memory) override {
    return device_of_allocation(memory).value_or(ordinal_);
  }
  int ordinal_of_stream(Stream stream) override { return device_of_stream(static_cast<hipStream_t>(stream)); }
  uint64_t generation() noexcept override { return resets_.generation(); }

  std::vector<std::shared_ptr<const Kernel>> load(const std::vector<KernelSpec>& specs) override {
    const BesideCaptures scope(ordinal_);
    const std::vector<CompiledKernel> compiled = cache_.get(kernel_texts(specs));

    std::vector<std::shared_ptr<const Kernel>> kernels;
    kernels.reserve(specs.size());
    const std::lock_guard lock(mutex_);
    renew();
    for (size_t i = 0; i < specs.size(); ++i) {
      kernels.push_back(std::make_shared<GpuKernel>(ordinal_, resets_, function(compiled[i]), specs[i],
                                                    architecture_major_));
    }
    return kernels;
  }

  bool has_at_hand(const std::vector<KernelSpec>& specs) override {
    return all_of(kernel_texts(specs), [&](const std::string& text) {
      if (cache_.has(text)) return true;
      const std::optional<CompiledKernel> stored = compiler_.stored(text);
      if (stored) cache_.add(text, *stored);
      return stored.has_value();
    });
  }

  [[nodiscard]] bool can_compile_aside() const override { return !compiler_program().empty(); }

  std::function<void()> compile_aside(const std::vector<KernelSpec>& specs) override {
    return start_compiling(compiler_, kernel_texts(specs));
  }

  void* allocate(size_t bytes) override {
    if (bytes == 0) return nullptr;
    const BesideCaptures scope(ordinal_);
    resets_.arm();
    void* memory = nullptr;
    check(hipMalloc(&memory, bytes), "allocate ", bytes, " bytes on ", name_);
    return memory;
  }

  void release(void* memory) noexcept override {
    if (memory != nullptr) undo(ordinal_, resets_, generation(), [&] { return hipFree(memory); });
  }

  void transfer(void* destination, const void* source, size_t bytes) override {
    if (bytes == 0) return;
    const BesideCaptures scope(ordinal_);
    auto* const stream = own_stream(&Made::transfer_stream);
    check(hipMemcpyAsync(destination, source, bytes, hipMemcpyDefault, stream), "transfer ", bytes, " bytes");
    check(hipStreamSynchronize(stream), "finish a transfer");
  }

  double time(const std::function<void(Stream)>& enqueue) override {
    const BesideCaptures scope(ordinal_);
    GpuEvent start(ordinal_, resets_, hipEventDefault), stop(ordinal_, resets_, hipEventDefault);
    auto* const stream = own_stream(&Made::timing_stream);
    auto* const stopped = stop.handle();
    const std::lock_guard lock(timing_mutex_);
    start.record(stream);
    enqueue(stream);
    stop.record(stream);
    check(hipEventSynchronize(stopped), "finish a timed run");
    float milliseconds = 0;
    check(hipEventElapsedTime(&milliseconds, start.handle(), stopped), "read a time");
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
    if (stream == nullptr) return {};  // the null stream cannot be captured
    const OnGpu on_gpu(ordinal_);
    return queue_of(static_cast<hipStream_t>(stream));
  }

  std::unique_ptr<Event> event() override {
    return std::make_unique<GpuEvent>(ordinal_, resets_, hipEventDisableTiming);
  }

  GraphEnded give_to_graph(Stream stream, const std::shared_ptr<const void>& held) override {
    release_pending();
    const OnGpu on_gpu(ordinal_);
    return hold_in_graph(static_cast<hipStream_t>(stream), held);
  }

  std::shared_ptr<void> pinned_memory(size_t bytes) override {
    const BesideCaptures scope(ordinal_);
    const uint64_t generation = resets_.arm();
    void* memory = nullptr;
    check(hipHostMalloc(&memory, bytes), "allocate ", bytes, " bytes of pinned host memory");
    return {memory, [this, generation](void* pinned) {
              undo(ordinal_, resets_, generation, [&] { return hipHostFree(pinned); });
            }};
  }

  std::shared_ptr<void> private_stream() override {
    const BesideCaptures scope(ordinal_);
    const uint64_t generation = resets_.arm();
    return {new_stream(), [this, generation](hipStream_t made) {
              undo(ordinal_, resets_, generation, [&] { return hipStreamDestroy(made); });
            }};
  }

  void enable_peer_access(const Device& peer) override {
    const BesideCaptures scope(ordinal_);
    int is_connected = 0;
    // It may be on already, and copies work without it.
    if (succeeded(hipDeviceCanAccessPeer(&is_connected, ordinal_, peer.ordinal())) && is_connected != 0)
      succeeded(hipDeviceEnablePeerAccess(peer.ordinal(), 0));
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
  // What the library keeps on the GPU from one plan to the next. Each is made when it is first needed.
  struct Made {
    uint64_t generation = 0;
    hipStream_t transfer_stream = nullptr, timing_stream = nullptr;
    std::map<const void*, hipModule_t> modules;  // by their code, which the cache keeps
    std::map<std::pair<const void*, std::string>, hipFunction_t> functions;
  };

  // Forgets what a reset has destroyed. The caller holds the mutex.
  void renew() {
    const uint64_t generation = resets_.arm();
    if (made_.generation != generation) (made_ = {}).generation = generation;
  }

  [[nodiscard]] hipStream_t new_stream() const {
    hipStream_t stream = nullptr;
    check(hipStreamCreateWithFlags(&stream, hipStreamNonBlocking), "create a stream on ", name_);
    return stream;
  }

  hipStream_t own_stream(hipStream_t Made::*which) {
    const std::lock_guard lock(mutex_);
    renew();
    if (made_.*which == nullptr) made_.*which = new_stream();
    return made_.*which;
  }

  // Modules stay loaded for good, since a captured graph may outlive its plan.
  hipFunction_t function(const CompiledKernel& kernel) {
    hipFunction_t& known = made_.functions[{kernel.code.get(), kernel.symbol}];
    if (known != nullptr) return known;
    if (made_.modules.count(kernel.code.get()) == 0) {
      hipModule_t module = nullptr;
      check(hipModuleLoadData(&module, kernel.code->data()), "load a kernel on ", name_);
      made_.modules[kernel.code.get()] = module;
    }
    hipFunction_t found = nullptr;
    check(hipModuleGetFunction(&found, made_.modules.at(kernel.code.get()), kernel.symbol.c_str()),
          "find kernel ", kernel.symbol);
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
  const Compiler& compiler_;
  KernelCache& cache_;
  ResetWatch resets_;
  std::mutex mutex_, timing_mutex_;
  Made made_;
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
    Compiled& compiled = compiled_.try_emplace(target, target).first->second;
    return devices_.try_emplace(ordinal, ordinal, properties, compiled).first->second;
  }

 private:
  std::mutex mutex_;
  std::map<std::string, Compiled> compiled_;
  std::map<int, GpuDevice> devices_;
};

// Null on a machine that has none.
Gpus* gpus() {
  struct Machine {
    std::unique_ptr<Gpus> gpus = machine_has_gpu() ? std::make_unique<Gpus>() : nullptr;
  };
  return of_this_process<Machine>().gpus.get();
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
