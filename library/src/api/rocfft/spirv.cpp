// Callbacks as SPIR-V, which wavefft does not serve. Programs that mention them still link and load; a call
// checks its arguments, and then refuses unless it asks for nothing.
#include <string_view>

#include "api/common/log.h"

using namespace wavefft;

namespace {

[[noreturn]] void refuse_spirv() {
  fail(Fault::unsupported,
       "SPIR-V callbacks are not supported; give a function pointer to the execution info");
}

bool is_identifier(std::string_view name) {
  constexpr std::string_view allowed = "0123456789_abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
  return !name.empty() && name[0] > '9' && name.find_first_not_of(allowed) == std::string_view::npos;
}

rocfft_status set_spirv_callback(const char* function, rocfft_plan_description description,
                                 const char* symbol_name, const void* bitcode_data, size_t bitcode_len_bytes,
                                 size_t shared_mem_bytes) {
  const auto arguments =
      std::tie("description", description, "bitcode_data", bitcode_data, "bitcode_len_bytes",
               bitcode_len_bytes, "shared_mem_bytes", shared_mem_bytes);
  return traced(function, arguments, [&] {
    not_null(description, "description");
    require(shared_mem_bytes == 0, Fault::argument, "shared_mem_bytes is ", shared_mem_bytes,
            ", but must be 0");
    if (symbol_name == nullptr || bitcode_data == nullptr || bitcode_len_bytes == 0) return;
    require(is_identifier(symbol_name), Fault::argument, "symbol_name is \"", symbol_name,
            "\", which is not a C identifier");
    refuse_spirv();
  });
}

rocfft_status set_spirv_data(const char* function, rocfft_execution_info info, void** cb_data, size_t count) {
  return traced(function, std::tie("info", info, "cb_data", cb_data, "count", count), [&] {
    not_null(info, "info");
    if (cb_data == nullptr && count == 0) return;
    not_null(cb_data, "cb_data");
    refuse_spirv();
  });
}

}  // namespace

rocfft_status rocfft_plan_description_set_load_callback(rocfft_plan_description description,
                                                        const char* symbol_name, const void* bitcode_data,
                                                        size_t bitcode_len_bytes, size_t shared_mem_bytes) {
  return set_spirv_callback(__func__, description, symbol_name, bitcode_data, bitcode_len_bytes,
                            shared_mem_bytes);
}

rocfft_status rocfft_plan_description_set_store_callback(rocfft_plan_description description,
                                                         const char* symbol_name, const void* bitcode_data,
                                                         size_t bitcode_len_bytes, size_t shared_mem_bytes) {
  return set_spirv_callback(__func__, description, symbol_name, bitcode_data, bitcode_len_bytes,
                            shared_mem_bytes);
}

rocfft_status rocfft_execution_info_set_load_callback_data(rocfft_execution_info info, void** cb_data,
                                                           size_t count) {
  return set_spirv_data(__func__, info, cb_data, count);
}

rocfft_status rocfft_execution_info_set_store_callback_data(rocfft_execution_info info, void** cb_data,
                                                            size_t count) {
  return set_spirv_data(__func__, info, cb_data, count);
}
