// The functions of hipfftXt.h.
#include "api/hipfft/calls.h"
#include "api/hipfft/descriptor.h"

using namespace wavefft;

namespace {

using Handle = hipfftHandle_t;
using XtArguments = ManyArguments<long long, DataTypes>;

// A type of 0 stands for the plan's.
hipfftResult execute(const char* function, hipfftHandle plan, int type, hipLibXtDesc* in, hipLibXtDesc* out,
                     int direction) {
  return hipfft_call(function, std::tie("plan", plan, "input", in, "output", out, "direction", direction),
                     [&] {
                       Handle::any(plan).execute(type != 0 ? std::optional(type_of(type)) : std::nullopt, in,
                                                 out, direction);
                     });
}

}  // namespace

// NOLINTBEGIN(readability-non-const-parameter): the types are hipFFT's

hipfftResult hipfftXtMakePlanMany(hipfftHandle plan, int rank, long long int* n, long long int* inembed,
                                  long long int istride, long long int idist, hipDataType inputType,
                                  long long int* onembed, long long int ostride, long long int odist,
                                  hipDataType outputType, long long int batch, size_t* workSize,
                                  hipDataType executionType) {
  const DataTypes types{raw_value(inputType), raw_value(outputType), raw_value(executionType)};
  return make_plan(__func__, plan,
                   XtArguments{rank, n, inembed, istride, idist, onembed, ostride, odist, types, batch},
                   workSize);
}

hipfftResult hipfftXtGetSizeMany(hipfftHandle plan, int rank, long long int* n, long long int* inembed,
                                 long long int istride, long long int idist, hipDataType inputType,
                                 long long int* onembed, long long int ostride, long long int odist,
                                 hipDataType outputType, long long int batch, size_t* workSize,
                                 hipDataType executionType) {
  const DataTypes types{raw_value(inputType), raw_value(outputType), raw_value(executionType)};
  return estimate(__func__, plan,
                  XtArguments{rank, n, inembed, istride, idist, onembed, ostride, odist, types, batch},
                  workSize);
}

hipfftResult hipfftXtExec(hipfftHandle plan, void* input, void* output, int direction) {
  return hipfft_call(__func__,
                     std::tie("plan", plan, "input", input, "output", output, "direction", direction),
                     [&] { Handle::any(plan).execute(std::nullopt, input, output, direction); });
}

hipfftResult hipfftXtSetWorkArea(hipfftHandle plan, void** workArea) {
  return hipfft_call(__func__, std::tie("plan", plan, "workArea", workArea), [&] {
    Handle::any(plan).lend_work_areas(not_null(workArea, "workArea"), MAX_HIP_DESCRIPTOR_GPUS);
  });
}

hipfftResult hipfftXtSetCallback(hipfftHandle plan, void** callbacks, hipfftXtCallbackType cbtype,
                                 void** callbackData) {
  const int type = raw_value(cbtype);
  return hipfft_call(__func__, std::tie("plan", plan, "cbtype", type),
                     [&] { Handle::any(plan).set_callback(type, first_callback(callbacks, callbackData)); });
}

hipfftResult hipfftXtClearCallback(hipfftHandle plan, hipfftXtCallbackType cbtype) {
  const int type = raw_value(cbtype);
  return hipfft_call(__func__, std::tie("plan", plan, "cbtype", type),
                     [&] { Handle::any(plan).set_callback(type, {}); });
}

hipfftResult hipfftXtSetCallbackSharedSize(hipfftHandle plan, hipfftXtCallbackType cbtype,
                                           size_t sharedSize) {
  const int type = raw_value(cbtype);
  return hipfft_call(__func__, std::tie("plan", plan, "cbtype", type, "sharedSize", sharedSize), [&] {
    Handle::any(plan).check_callback_type(type);
    require(sharedSize == 0, Fault::argument, "sharedSize is ", sharedSize, ", but must be 0");
  });
}

hipfftResult hipfftXtSetJITCallback(hipfftHandle plan, const char* symbol_name, const void* bitcode_data,
                                    size_t bitcode_len_bytes, hipfftXtCallbackType cbtype,
                                    void** /*cbdata*/) {
  const int type = raw_value(cbtype);
  return hipfft_call(__func__, std::tie("plan", plan, "cbtype", type), [&] {
    Handle::any(plan).check_callback_type(type);
    const bool has_name = symbol_name != nullptr && *symbol_name != '\0';
    require(has_name == (bitcode_data != nullptr) && has_name == (bitcode_len_bytes != 0), Fault::argument,
            "symbol_name, bitcode_data and bitcode_len_bytes must all be given, or none");
    require(!has_name, Fault::unsupported, "SPIR-V callbacks are not supported; use hipfftXtSetCallback");
  });
}

hipfftResult hipfftXtSetGPUs(hipfftHandle plan, int count, int* gpus) {
  const TracedArray<int> traced_gpus{
      gpus, count <= MAX_HIP_DESCRIPTOR_GPUS ? static_cast<size_t>(std::max(0, count)) : 0,
      MAX_HIP_DESCRIPTOR_GPUS};
  return hipfft_call(__func__, std::tie("plan", plan, "count", count, "gpus", traced_gpus), [&] {
    Spread spread = Handle::any(plan).spread();
    require(count >= 1 && count <= MAX_HIP_DESCRIPTOR_GPUS, Fault::argument, "count is ", count,
            ", but must be from 1 to 64");
    not_null(gpus, "gpus");
    spread.gpus.assign(gpus, gpus + count);
    current_device();
    try {
      for (const int gpu : spread.gpus) device_at(gpu);
    } catch (const Error& error) {
      fail(Fault::argument, error.what());
    }
    plan->set_spread(std::move(spread));
  });
}

hipfftResult hipfftXtMalloc(hipfftHandle plan, hipLibXtDesc** desc, hipfftXtSubFormat format) {
  const int raw = raw_value(format);
  return hipfft_call(__func__, std::tie("plan", plan, "desc", desc, "format", raw), [&] {
    const Formats& formats = Handle::any(plan).spread_plan().formats();
    *not_null(desc, "desc") = nullptr;
    *desc = new_descriptor(formats, raw);
  });
}

hipfftResult hipfftXtMemcpy(hipfftHandle plan, void* dest, void* src, hipfftXtCopyType type) {
  const int raw = raw_value(type);
  return hipfft_call(__func__, std::tie("plan", plan, "dest", dest, "src", src, "type", raw), [&] {
    const SpreadPlan& spread = Handle::any(plan).spread_plan();
    auto *const to = static_cast<hipLibXtDesc*>(dest), *const from = static_cast<hipLibXtDesc*>(src);
    switch (raw) {
      case HIPFFT_COPY_HOST_TO_DEVICE: return copy_with_host(spread, to, src, /*to_device=*/true);
      case HIPFFT_COPY_DEVICE_TO_HOST: return copy_with_host(spread, from, dest, /*to_device=*/false);
      case HIPFFT_COPY_DEVICE_TO_DEVICE: return copy_between(spread, to, from);
      default: fail(Fault::argument, "type is ", raw, ", but must be from 0 to 2");
    }
  });
}

hipfftResult hipfftXtFree(hipLibXtDesc* desc) {
  return hipfft_call(__func__, std::tie("desc", desc), [&] { delete_descriptor(desc); });
}

hipfftResult hipfftXtExecDescriptor(hipfftHandle plan, hipLibXtDesc* input, hipLibXtDesc* output,
                                    int direction) {
  return execute(__func__, plan, 0, input, output, direction);
}

hipfftResult hipfftXtExecDescriptorC2C(hipfftHandle plan, hipLibXtDesc* input, hipLibXtDesc* output,
                                       int direction) {
  return execute(__func__, plan, HIPFFT_C2C, input, output, direction);
}

hipfftResult hipfftXtExecDescriptorZ2Z(hipfftHandle plan, hipLibXtDesc* input, hipLibXtDesc* output,
                                       int direction) {
  return execute(__func__, plan, HIPFFT_Z2Z, input, output, direction);
}

hipfftResult hipfftXtExecDescriptorR2C(hipfftHandle plan, hipLibXtDesc* input, hipLibXtDesc* output) {
  return execute(__func__, plan, HIPFFT_R2C, input, output, HIPFFT_FORWARD);
}

hipfftResult hipfftXtExecDescriptorC2R(hipfftHandle plan, hipLibXtDesc* input, hipLibXtDesc* output) {
  return execute(__func__, plan, HIPFFT_C2R, input, output, HIPFFT_BACKWARD);
}

hipfftResult hipfftXtExecDescriptorD2Z(hipfftHandle plan, hipLibXtDesc* input, hipLibXtDesc* output) {
  return execute(__func__, plan, HIPFFT_D2Z, input, output, HIPFFT_FORWARD);
}

hipfftResult hipfftXtExecDescriptorZ2D(hipfftHandle plan, hipLibXtDesc* input, hipLibXtDesc* output) {
  return execute(__func__, plan, HIPFFT_Z2D, input, output, HIPFFT_BACKWARD);
}

// NOLINTEND(readability-non-const-parameter)
