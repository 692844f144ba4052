// The system's rocFFT. It has wavefft's symbol names, so it is loaded at run time, bound to its own
// definitions.
#include <dlfcn.h>

#include "bench/contender.h"

namespace wavefft::bench {
namespace {

using namespace client;

void* library() {
  static void* const handle = []() -> void* {
    for (const char* path : {"librocfft.so.0", "/opt/rocm/lib/librocfft.so.0"}) {
      void* const found = dlopen(path, RTLD_NOW | RTLD_LOCAL | RTLD_DEEPBIND);
      if (found == nullptr || dlsym(found, "wavefft_last_error") != nullptr) continue;
      const auto setup = reinterpret_cast<decltype(&rocfft_setup)>(dlsym(found, "rocfft_setup"));
      if (setup != nullptr && setup() == rocfft_status_success) return found;
    }
    return nullptr;
  }();
  if (handle == nullptr) throw std::runtime_error("rocFFT is not installed");
  return handle;
}

template <class Function>
Function find(const char* name) {
  void* const function = dlsym(library(), name);
  if (function == nullptr) throw std::runtime_error(std::string("rocFFT has no ") + name);
  return reinterpret_cast<Function>(function);
}

#define WAVEFFT_SYSTEM(function) find<decltype(&(function))>(#function)

void require_rocfft(rocfft_status status) {
  if (status != rocfft_status_success) throw std::runtime_error("rocFFT status " + std::to_string(status));
}

class Rocfft : public Contender {
 public:
  explicit Rocfft(const Case& problem) : Contender(problem, "rocFFT") {
    const Array in = array_of(problem, input), out = array_of(problem, output);
    rocfft_plan_description description = nullptr;
    require_rocfft(WAVEFFT_SYSTEM(rocfft_plan_description_create)(&description));
    const std::shared_ptr<rocfft_plan_description_t> owner(description,
                                                           WAVEFFT_SYSTEM(rocfft_plan_description_destroy));
    // rocFFT does not apply offsets, so they go into the pointers.
    require_rocfft(WAVEFFT_SYSTEM(rocfft_plan_description_set_data_layout)(
        description, problem.array_type(input), problem.array_type(output), nullptr, nullptr,
        in.strides.size(), in.strides.data(), in.distance, out.strides.size(), out.strides.data(),
        out.distance));
    rocfft_plan plan = nullptr;
    const rocfft_status status = WAVEFFT_SYSTEM(rocfft_plan_create)(
        &plan, problem.in_place ? rocfft_placement_inplace : rocfft_placement_notinplace,
        static_cast<rocfft_transform_type>(problem.kind), problem.precision(), problem.lengths().size(),
        problem.lengths().data(), problem.batch(), description);
    plan_.reset(plan, WAVEFFT_SYSTEM(rocfft_plan_destroy));
    require_rocfft(status);
    require_rocfft(WAVEFFT_SYSTEM(rocfft_plan_get_work_buffer_size)(plan, &work_bytes_));
  }

  Action bind(const Buffers& buffers) override {
    rocfft_execution_info created = nullptr;
    require_rocfft(WAVEFFT_SYSTEM(rocfft_execution_info_create)(&created));
    const std::shared_ptr<rocfft_execution_info_t> info(created,
                                                        WAVEFFT_SYSTEM(rocfft_execution_info_destroy));
    if (work_bytes_ != 0) {
      require_rocfft(
          WAVEFFT_SYSTEM(rocfft_execution_info_set_work_buffer)(created, buffers.work, work_bytes_));
    }
    return [this, info, from = device_array(problem(), input, buffers.in).planes,
            to = device_array(problem(), output, buffers.out).planes,
            execute = WAVEFFT_SYSTEM(rocfft_execute)]() mutable {
      require_rocfft(execute(plan_.get(), from.data(), to.data(), info.get()));
    };
  }

 private:
  std::shared_ptr<rocfft_plan_t> plan_;
};

}  // namespace

std::unique_ptr<Contender> plan_gpu_peer(const Case& problem) {
  if (problem.is_transpose()) throw std::runtime_error("rocFFT has no transposes");
  if (problem.misalign) throw std::runtime_error("rocFFT needs aligned buffers");
  return std::make_unique<Rocfft>(problem);
}

}  // namespace wavefft::bench
