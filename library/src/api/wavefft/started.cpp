// Executions that are started, and waited for later.
#include "api/common/log.h"
#include "api/rocfft/handles.h"

using namespace wavefft;

struct wavefft_execution_t {
  std::unique_ptr<Started> started;
};

rocfft_status wavefft_execution_start(wavefft_execution* execution, rocfft_plan plan, void* in_buffer[],
                                      void* out_buffer[], rocfft_execution_info info) {
  const auto arguments = std::tie("execution", execution, "plan", plan, "in_buffer", in_buffer, "out_buffer",
                                  out_buffer, "info", info);
  return traced(__func__, arguments, [&] {
    if (execution != nullptr) *execution = nullptr;
    not_null(plan, "plan");
    const rocfft_execution_info_t defaults{};
    auto made = std::make_unique<wavefft_execution_t>();
    made->started = plan->start({in_buffer, out_buffer, info != nullptr ? *info : defaults},
                                [&] { not_null(execution, "execution"); });
    // With nowhere to put it, the wait that tells the other ranks of that must be made here.
    execution != nullptr ? void(*execution = made.release()) : made->started->wait();
  });
}

rocfft_status wavefft_execution_test(wavefft_execution execution, int* is_done) {
  return traced(__func__, std::tie("execution", execution, "is_done", is_done), [&] {
    not_null(is_done, "is_done");
    *is_done = not_null(execution, "execution")->started->is_done() ? 1 : 0;
  });
}

rocfft_status wavefft_execution_wait(wavefft_execution execution) {
  return traced(__func__, std::tie("execution", execution), [&] {
    if (const std::unique_ptr<wavefft_execution_t> owner{execution}) owner->started->wait();
  });
}
