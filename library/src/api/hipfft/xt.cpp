// The functions of hipfftXt.h.
#include "api/hipfft/handle.h"

using namespace wavefft;

namespace {

using Handle = hipfftHandle_t;
using Element = std::pair<Precision, Storage>;

std::optional<Element> element_of(const hipDataType& type) {
  switch (raw_value(type)) {
    case HIP_R_16F: return Element{Precision::f16, Storage::real};
    case HIP_R_32F: return Element{Precision::f32, Storage::real};
    case HIP_R_64F: return Element{Precision::f64, Storage::real};
    case HIP_C_16F: return Element{Precision::f16, Storage::interleaved};
    case HIP_C_32F: return Element{Precision::f32, Storage::interleaved};
    case HIP_C_64F: return Element{Precision::f64, Storage::interleaved};
    default: return std::nullopt;
  }
}

HipfftType checked_types(const hipDataType& input, const hipDataType& output, const hipDataType& execution) {
  const std::optional<Element> in = element_of(input), out = element_of(output);
  require(in.has_value(), Fault::unsupported, "inputType is ", raw_value(input),
          ", but must be real or complex in half, single or double precision");
  require(out && out->first == in->first, Fault::argument, "outputType is ", raw_value(output),
          ", which does not have the input's precision");
  require(in->second != Storage::real || out->second != Storage::real, Fault::argument,
          "inputType and outputType are both real");
  require(element_of(execution) == Element{in->first, Storage::interleaved}, Fault::argument,
          "executionType is ", raw_value(execution), ", but must be complex in the input's precision");
  return {in->first, in->second, out->second};
}

int checked_callback_type(const hipfftXtCallbackType& type) {
  const int raw = raw_value(type);
  require(raw >= 0 && raw < HIPFFT_CB_UNDEFINED, Fault::argument, "cbtype is ", raw,
          ", but must be from 0 to 7");
  return raw;
}

// Returns whether the type is a store's. Its three bits mean double, real and store.
bool checked_side(hipfftHandle plan, const hipfftXtCallbackType& type) {
  const HipfftType& planned = Handle::planned(plan).type();
  const int bits = checked_callback_type(type);
  const bool is_store = (bits & 4) != 0;
  const Element named{(bits & 1) != 0 ? Precision::f64 : Precision::f32,
                      (bits & 2) != 0 ? Storage::real : Storage::interleaved};
  require(named == Element{planned.precision, is_store ? planned.out : planned.in}, Fault::argument,
          "cbtype is ", bits, ", which is not the type of the plan's ", is_store ? "output" : "input");
  return is_store;
}

[[noreturn]] void refuse_several_gpus() {
  fail(Fault::unsupported,
       "hipFFT's calls for several GPUs are not implemented; rocFFT's fields and bricks are");
}

}  // namespace

hipfftResult hipfftXtMakePlanMany(hipfftHandle plan, int rank, long long int* n, long long int* inembed,
                                  long long int istride, long long int idist, hipDataType inputType,
                                  long long int* onembed, long long int ostride, long long int odist,
                                  hipDataType outputType, long long int batch, size_t* workSize,
                                  hipDataType executionType) {
  return hipfft_call(__func__, [&] {
    Handle::blank(plan).plan(many_request(checked_types(inputType, outputType, executionType), rank, n,
                                          inembed, istride, idist, onembed, ostride, odist, batch),
                             workSize);
  });
}

hipfftResult hipfftXtGetSizeMany(hipfftHandle /*plan*/, int rank, long long int* n, long long int* inembed,
                                 long long int istride, long long int idist, hipDataType inputType,
                                 long long int* onembed, long long int ostride, long long int odist,
                                 hipDataType outputType, long long int batch, size_t* workSize,
                                 hipDataType executionType) {
  return hipfft_call(__func__, [&] {
    estimate(many_request(checked_types(inputType, outputType, executionType), rank, n, inembed, istride,
                          idist, onembed, ostride, odist, batch),
             workSize);
  });
}

hipfftResult hipfftXtExec(hipfftHandle plan, void* input, void* output, int direction) {
  return hipfft_call(__func__, [&] {
    const Handle& handle = Handle::planned(plan);
    handle.execute(handle.type(), input, output, direction);
  });
}

hipfftResult hipfftXtSetWorkArea(hipfftHandle plan, void** workArea) {
  return hipfft_call(__func__,
                     [&] { Handle::planned(plan).lend_work_area(*not_null(workArea, "workArea")); });
}

hipfftResult hipfftXtSetCallback(hipfftHandle plan, void** callbacks, hipfftXtCallbackType cbtype,
                                 void** callbackData) {
  return hipfft_call(__func__, [&] {
    const bool is_store = checked_side(plan, cbtype);
    plan->set_callback(is_store, first_callback(callbacks, callbackData));
  });
}

hipfftResult hipfftXtClearCallback(hipfftHandle plan, hipfftXtCallbackType cbtype) {
  return hipfft_call(__func__, [&] {
    const bool is_store = checked_side(plan, cbtype);
    plan->set_callback(is_store, {});
  });
}

hipfftResult hipfftXtSetCallbackSharedSize(hipfftHandle plan, hipfftXtCallbackType cbtype,
                                           size_t sharedSize) {
  return hipfft_call(__func__, [&] {
    checked_side(plan, cbtype);
    require(sharedSize == 0, Fault::argument, "sharedSize is ", sharedSize, ", but must be 0");
  });
}

hipfftResult hipfftXtSetJITCallback(hipfftHandle plan, const char* symbol_name, const void* bitcode_data,
                                    size_t bitcode_len_bytes, hipfftXtCallbackType cbtype,
                                    void** /*cbdata*/) {
  return hipfft_call(__func__, [&] {
    Handle::blank(plan);
    checked_callback_type(cbtype);
    const bool has_name = symbol_name != nullptr && *symbol_name != '\0';
    require(has_name == (bitcode_data != nullptr) && has_name == (bitcode_len_bytes != 0), Fault::argument,
            "symbol_name, bitcode_data and bitcode_len_bytes must all be given, or none");
    require(!has_name, Fault::unsupported, "SPIR-V callbacks are not supported; use hipfftXtSetCallback");
  });
}

hipfftResult hipfftXtSetGPUs(hipfftHandle plan, int count, int* gpus) {
  return hipfft_call(__func__, [&] {
    Handle::blank(plan);
    require(count >= 1 && count <= MAX_HIP_DESCRIPTOR_GPUS, Fault::argument, "count is ", count,
            ", but must be from 1 to 64");
    not_null(gpus, "gpus");
    refuse_several_gpus();
  });
}

hipfftResult hipfftXtMalloc(hipfftHandle /*plan*/, hipLibXtDesc** /*desc*/, hipfftXtSubFormat /*format*/) {
  return hipfft_call(__func__, refuse_several_gpus);
}

hipfftResult hipfftXtMemcpy(hipfftHandle /*plan*/, void* /*dest*/, void* /*src*/, hipfftXtCopyType /*type*/) {
  return hipfft_call(__func__, refuse_several_gpus);
}

hipfftResult hipfftXtFree(hipLibXtDesc* /*desc*/) { return hipfft_call(__func__, refuse_several_gpus); }

hipfftResult hipfftXtExecDescriptor(hipfftHandle /*plan*/, hipLibXtDesc* /*input*/, hipLibXtDesc* /*output*/,
                                    int /*direction*/) {
  return hipfft_call(__func__, refuse_several_gpus);
}

hipfftResult hipfftXtExecDescriptorC2C(hipfftHandle /*plan*/, hipLibXtDesc* /*input*/,
                                       hipLibXtDesc* /*output*/, int /*direction*/) {
  return hipfft_call(__func__, refuse_several_gpus);
}

hipfftResult hipfftXtExecDescriptorZ2Z(hipfftHandle /*plan*/, hipLibXtDesc* /*input*/,
                                       hipLibXtDesc* /*output*/, int /*direction*/) {
  return hipfft_call(__func__, refuse_several_gpus);
}

hipfftResult hipfftXtExecDescriptorR2C(hipfftHandle /*plan*/, hipLibXtDesc* /*input*/,
                                       hipLibXtDesc* /*output*/) {
  return hipfft_call(__func__, refuse_several_gpus);
}

hipfftResult hipfftXtExecDescriptorC2R(hipfftHandle /*plan*/, hipLibXtDesc* /*input*/,
                                       hipLibXtDesc* /*output*/) {
  return hipfft_call(__func__, refuse_several_gpus);
}

hipfftResult hipfftXtExecDescriptorD2Z(hipfftHandle /*plan*/, hipLibXtDesc* /*input*/,
                                       hipLibXtDesc* /*output*/) {
  return hipfft_call(__func__, refuse_several_gpus);
}

hipfftResult hipfftXtExecDescriptorZ2D(hipfftHandle /*plan*/, hipLibXtDesc* /*input*/,
                                       hipLibXtDesc* /*output*/) {
  return hipfft_call(__func__, refuse_several_gpus);
}
