// The parts of rocfft.h that wavefft does not serve. Programs that mention them still link and load; a call
// checks its arguments, and then refuses unless it asks for nothing.
#include <string_view>

#include "api/log.h"

using namespace wavefft;

namespace {

[[noreturn]] void refuse_fields() {
  fail(Fault::unsupported, "fields and bricks (transforms over several devices) are not supported");
}

[[noreturn]] void refuse_spirv() {
  fail(Fault::unsupported,
       "SPIR-V callbacks are not supported; give a function pointer to the execution info");
}

// No field or brick is ever handed out, so only NULL can come back.
rocfft_status destroy_nothing(const char* function, const char* name, const void* handle) {
  return traced(function, std::tie(name, handle), [&] {
    require(handle == nullptr, Fault::argument, name, " is ", handle, ", which is not wavefft's");
  });
}

rocfft_status add_field(const char* function, rocfft_plan_description description, rocfft_field field) {
  return traced(function, std::tie("description", description, "field", field), [&] {
    not_null(description, "description");
    not_null(field, "field");
    refuse_fields();
  });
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

rocfft_status rocfft_plan_description_set_comm(rocfft_plan_description description,
                                               rocfft_comm_type comm_type, void* comm_handle) {
  return traced(__func__,
                std::tie("description", description, "comm_type", comm_type, "comm_handle", comm_handle),
                [&] {
                  not_null(description, "description");
                  if (raw_value(comm_type) == rocfft_comm_none) return;
                  not_null(comm_handle, "comm_handle");
                  checked_enum<rocfft_comm_type>(raw_value(comm_type), "comm_type", Fault::failure);
                  fail(Fault::unsupported, "MPI is not supported");
                });
}

rocfft_status rocfft_plan_description_add_infield(rocfft_plan_description description, rocfft_field field) {
  return add_field(__func__, description, field);
}

rocfft_status rocfft_plan_description_add_outfield(rocfft_plan_description description, rocfft_field field) {
  return add_field(__func__, description, field);
}

rocfft_status rocfft_field_create(rocfft_field* field) {
  return traced(__func__, std::tie("field", field), [&] {
    *not_null(field, "field") = nullptr;
    refuse_fields();
  });
}

rocfft_status rocfft_field_destroy(rocfft_field field) { return destroy_nothing(__func__, "field", field); }

rocfft_status rocfft_field_add_brick(rocfft_field field, rocfft_brick brick) {
  return traced(__func__, std::tie("field", field, "brick", brick), [&] {
    not_null(field, "field");
    not_null(brick, "brick");
    refuse_fields();
  });
}

rocfft_status rocfft_brick_create(rocfft_brick* brick, const size_t* field_lower, const size_t* field_upper,
                                  const size_t* brick_stride, size_t dim_with_batch, int deviceID) {
  return traced(__func__, std::tie("brick", brick, "dim_with_batch", dim_with_batch, "deviceID", deviceID),
                [&] {
                  *not_null(brick, "brick") = nullptr;
                  not_null(field_lower, "field_lower");
                  not_null(field_upper, "field_upper");
                  not_null(brick_stride, "brick_stride");
                  refuse_fields();
                });
}

rocfft_status rocfft_brick_destroy(rocfft_brick brick) { return destroy_nothing(__func__, "brick", brick); }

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
