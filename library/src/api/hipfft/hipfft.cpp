// The functions of hipfft.h.
#include "api/hipfft/calls.h"

using namespace wavefft;

namespace {

using Handle = hipfftHandle_t;

constexpr std::array version_parts{rocfft_version_major, rocfft_version_minor, rocfft_version_patch};

Handle& create(hipfftHandle* plan) {
  *not_null(plan, "plan") = nullptr;
  *plan = new Handle;
  return **plan;
}

template <class Arguments>
hipfftResult create_and_plan(const char* function, hipfftHandle* plan, const Arguments& arguments) {
  open_logs_for_good();
  return hipfft_call(function, std::tie("plan", plan, "problem", arguments),
                     [&] { create(plan).plan([&] { return arguments.checked(); }, nullptr); });
}

hipfftResult execute(const char* function, hipfftHandle plan, hipfftType type, void* in, void* out,
                     int direction) {
  return hipfft_call(function, std::tie("plan", plan, "idata", in, "odata", out, "direction", direction),
                     [&] { Handle::any(plan).execute(type_of(type), in, out, direction); });
}

}  // namespace

// NOLINTBEGIN(readability-non-const-parameter): the types are hipFFT's

hipfftResult hipfftCreate(hipfftHandle* plan) {
  open_logs_for_good();
  return hipfft_call(__func__, std::tie("plan", plan), [&] { create(plan); });
}

hipfftResult hipfftDestroy(hipfftHandle plan) {
  return hipfft_call(__func__, std::tie("plan", plan), [&] { delete plan; });
}

hipfftResult hipfftPlan1d(hipfftHandle* plan, int nx, hipfftType type, int batch) {
  return create_and_plan(__func__, plan, PackedArguments{1, {nx}, raw_value(type), batch});
}

hipfftResult hipfftPlan2d(hipfftHandle* plan, int nx, int ny, hipfftType type) {
  return create_and_plan(__func__, plan, PackedArguments{2, {nx, ny}, raw_value(type), 1});
}

hipfftResult hipfftPlan3d(hipfftHandle* plan, int nx, int ny, int nz, hipfftType type) {
  return create_and_plan(__func__, plan, PackedArguments{3, {nx, ny, nz}, raw_value(type), 1});
}

hipfftResult hipfftPlanMany(hipfftHandle* plan, int rank, int* n, int* inembed, int istride, int idist,
                            int* onembed, int ostride, int odist, hipfftType type, int batch) {
  return create_and_plan(
      __func__, plan,
      ManyArguments<int>{rank, n, inembed, istride, idist, onembed, ostride, odist, raw_value(type), batch});
}

hipfftResult hipfftMakePlan1d(hipfftHandle plan, int nx, hipfftType type, int batch, size_t* workSize) {
  return make_plan(__func__, plan, PackedArguments{1, {nx}, raw_value(type), batch}, workSize);
}

hipfftResult hipfftMakePlan2d(hipfftHandle plan, int nx, int ny, hipfftType type, size_t* workSize) {
  return make_plan(__func__, plan, PackedArguments{2, {nx, ny}, raw_value(type), 1}, workSize);
}

hipfftResult hipfftMakePlan3d(hipfftHandle plan, int nx, int ny, int nz, hipfftType type, size_t* workSize) {
  return make_plan(__func__, plan, PackedArguments{3, {nx, ny, nz}, raw_value(type), 1}, workSize);
}

hipfftResult hipfftMakePlanMany(hipfftHandle plan, int rank, int* n, int* inembed, int istride, int idist,
                                int* onembed, int ostride, int odist, hipfftType type, int batch,
                                size_t* workSize) {
  return make_plan(
      __func__, plan,
      ManyArguments<int>{rank, n, inembed, istride, idist, onembed, ostride, odist, raw_value(type), batch},
      workSize);
}

hipfftResult hipfftMakePlanMany64(hipfftHandle plan, int rank, long long int* n, long long int* inembed,
                                  long long int istride, long long int idist, long long int* onembed,
                                  long long int ostride, long long int odist, hipfftType type,
                                  long long int batch, size_t* workSize) {
  return make_plan(__func__, plan,
                   ManyArguments<long long>{rank, n, inembed, istride, idist, onembed, ostride, odist,
                                            raw_value(type), batch},
                   workSize);
}

hipfftResult hipfftGetSize1d(hipfftHandle plan, int nx, hipfftType type, int batch, size_t* workSize) {
  return estimate(__func__, plan, PackedArguments{1, {nx}, raw_value(type), batch}, workSize);
}

hipfftResult hipfftGetSize2d(hipfftHandle plan, int nx, int ny, hipfftType type, size_t* workSize) {
  return estimate(__func__, plan, PackedArguments{2, {nx, ny}, raw_value(type), 1}, workSize);
}

hipfftResult hipfftGetSize3d(hipfftHandle plan, int nx, int ny, int nz, hipfftType type, size_t* workSize) {
  return estimate(__func__, plan, PackedArguments{3, {nx, ny, nz}, raw_value(type), 1}, workSize);
}

hipfftResult hipfftGetSizeMany(hipfftHandle plan, int rank, int* n, int* inembed, int istride, int idist,
                               int* onembed, int ostride, int odist, hipfftType type, int batch,
                               size_t* workSize) {
  return estimate(
      __func__, plan,
      ManyArguments<int>{rank, n, inembed, istride, idist, onembed, ostride, odist, raw_value(type), batch},
      workSize);
}

hipfftResult hipfftGetSizeMany64(hipfftHandle plan, int rank, long long int* n, long long int* inembed,
                                 long long int istride, long long int idist, long long int* onembed,
                                 long long int ostride, long long int odist, hipfftType type,
                                 long long int batch, size_t* workSize) {
  return estimate(__func__, plan,
                  ManyArguments<long long>{rank, n, inembed, istride, idist, onembed, ostride, odist,
                                           raw_value(type), batch},
                  workSize);
}

hipfftResult hipfftEstimate1d(int nx, hipfftType type, int batch, size_t* workSize) {
  return estimate(__func__, nullptr, PackedArguments{1, {nx}, raw_value(type), batch}, workSize);
}

hipfftResult hipfftEstimate2d(int nx, int ny, hipfftType type, size_t* workSize) {
  return estimate(__func__, nullptr, PackedArguments{2, {nx, ny}, raw_value(type), 1}, workSize);
}

hipfftResult hipfftEstimate3d(int nx, int ny, int nz, hipfftType type, size_t* workSize) {
  return estimate(__func__, nullptr, PackedArguments{3, {nx, ny, nz}, raw_value(type), 1}, workSize);
}

hipfftResult hipfftEstimateMany(int rank, int* n, int* inembed, int istride, int idist, int* onembed,
                                int ostride, int odist, hipfftType type, int batch, size_t* workSize) {
  return estimate(
      __func__, nullptr,
      ManyArguments<int>{rank, n, inembed, istride, idist, onembed, ostride, odist, raw_value(type), batch},
      workSize);
}

hipfftResult hipfftGetSize(hipfftHandle plan, size_t* workSize) {
  return hipfft_call(__func__, std::tie("plan", plan), [&] { Handle::any(plan).get_work_size(workSize); });
}

hipfftResult hipfftSetAutoAllocation(hipfftHandle plan, int autoAllocate) {
  return hipfft_call(__func__, std::tie("plan", plan, "autoAllocate", autoAllocate), [&] {
    if (plan != nullptr) plan->allocates = autoAllocate != 0;
  });
}

hipfftResult hipfftSetWorkArea(hipfftHandle plan, void* workArea) {
  return hipfft_call(__func__, std::tie("plan", plan, "workArea", workArea),
                     [&] { Handle::any(plan).lend_work_areas(&workArea, 1); });
}

hipfftResult hipfftSetStream(hipfftHandle plan, hipStream_t stream) {
  return hipfft_call(__func__, std::tie("plan", plan, "stream", stream),
                     [&] { Handle::any(plan).stream = stream; });
}

hipfftResult hipfftExtPlanScaleFactor(hipfftHandle plan, double scalefactor) {
  return hipfft_call(__func__, std::tie("plan", plan, "scalefactor", scalefactor), [&] {
    Handle& handle = Handle::any(plan);
    require_finite(scalefactor, "scalefactor");
    handle.set_scale(scalefactor);
  });
}

hipfftResult hipfftExecC2C(hipfftHandle plan, hipfftComplex* idata, hipfftComplex* odata, int direction) {
  return execute(__func__, plan, HIPFFT_C2C, idata, odata, direction);
}

hipfftResult hipfftExecR2C(hipfftHandle plan, hipfftReal* idata, hipfftComplex* odata) {
  return execute(__func__, plan, HIPFFT_R2C, idata, odata, HIPFFT_FORWARD);
}

hipfftResult hipfftExecC2R(hipfftHandle plan, hipfftComplex* idata, hipfftReal* odata) {
  return execute(__func__, plan, HIPFFT_C2R, idata, odata, HIPFFT_BACKWARD);
}

hipfftResult hipfftExecZ2Z(hipfftHandle plan, hipfftDoubleComplex* idata, hipfftDoubleComplex* odata,
                           int direction) {
  return execute(__func__, plan, HIPFFT_Z2Z, idata, odata, direction);
}

hipfftResult hipfftExecD2Z(hipfftHandle plan, hipfftDoubleReal* idata, hipfftDoubleComplex* odata) {
  return execute(__func__, plan, HIPFFT_D2Z, idata, odata, HIPFFT_FORWARD);
}

hipfftResult hipfftExecZ2D(hipfftHandle plan, hipfftDoubleComplex* idata, hipfftDoubleReal* odata) {
  return execute(__func__, plan, HIPFFT_Z2D, idata, odata, HIPFFT_BACKWARD);
}

hipfftResult hipfftGetVersion(int* version) {
  return hipfft_call(__func__, std::tie(), [&] {
    *not_null(version, "version") = version_parts[0] * 10000 + version_parts[1] * 100 + version_parts[2];
  });
}

hipfftResult hipfftGetProperty(hipfftLibraryPropertyType type, int* value) {
  const int part = raw_value(type);
  return hipfft_call(__func__, std::tie("type", part), [&] {
    require(part >= 0 && part <= HIPFFT_PATCH_LEVEL, Fault::argument, "type is ", part,
            ", but must be from 0 to 2");
    *not_null(value, "value") = version_parts.at(part);
  });
}

// NOLINTEND(readability-non-const-parameter)
