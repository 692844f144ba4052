#include "api/common/log.h"
#include "api/rocfft/handles.h"

using namespace wavefft;

namespace {

rocfft_status set_callback(const char* function, Callback ExecutionOptions::*callback,
                           rocfft_execution_info info, void** cb_functions, void** cb_data,
                           size_t shared_mem_bytes) {
  const auto arguments = std::tie("info", info, "cb_functions", cb_functions, "cb_data", cb_data,
                                  "shared_mem_bytes", shared_mem_bytes);
  return traced(function, arguments, [&] {
    not_null(info, "info");
    require(shared_mem_bytes == 0, Fault::argument, "shared_mem_bytes is ", shared_mem_bytes,
            ", but must be 0");
    info->*callback = first_callback(cb_functions, cb_data);
  });
}

}  // namespace

rocfft_status rocfft_execute(const rocfft_plan plan, void* in_buffer[], void* out_buffer[],
                             rocfft_execution_info info) {
  return traced(__func__,
                std::tie("plan", plan, "in_buffer", in_buffer, "out_buffer", out_buffer, "info", info), [&] {
                  not_null(plan, "plan", Fault::failure);
                  const rocfft_execution_info_t defaults{};
                  plan->execute({in_buffer, out_buffer, info != nullptr ? *info : defaults});
                });
}

rocfft_status rocfft_execution_info_create(rocfft_execution_info* info) {
  return traced_create(__func__, "info", info);
}

rocfft_status rocfft_execution_info_destroy(rocfft_execution_info info) {
  return traced(__func__, std::tie("info", info), [&] { delete info; });
}

rocfft_status rocfft_execution_info_set_work_buffer(rocfft_execution_info info, void* work_buffer,
                                                    const size_t size_in_bytes) {
  return traced(__func__, std::tie("info", info, "work_buffer", work_buffer, "size_in_bytes", size_in_bytes),
                [&] { not_null(info, "info")->loans.set_work_buffer(work_buffer, size_in_bytes); });
}

rocfft_status rocfft_execution_info_set_stream(rocfft_execution_info info, void* stream) {
  return traced(__func__, std::tie("info", info, "stream", stream),
                [&] { not_null(info, "info")->loans.set_stream(stream); });
}

rocfft_status rocfft_execution_info_set_load_callback(rocfft_execution_info info, void** cb_functions,
                                                      void** cb_data, size_t shared_mem_bytes) {
  return set_callback(__func__, &ExecutionOptions::load, info, cb_functions, cb_data, shared_mem_bytes);
}

rocfft_status rocfft_execution_info_set_store_callback(rocfft_execution_info info, void** cb_functions,
                                                       void** cb_data, size_t shared_mem_bytes) {
  return set_callback(__func__, &ExecutionOptions::store, info, cb_functions, cb_data, shared_mem_bytes);
}
