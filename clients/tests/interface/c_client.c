#include "c_client.h"

#include "rocfft/rocfft-version.h"
#include "rocfft/rocfft.h"
#include "wavefft/wavefft.h"

rocfft_status plan_from_c(int placement, int transform_type, int precision, int in_array_type) {
  const size_t length = 8;
  rocfft_plan plan = NULL;
  rocfft_plan_description description = NULL;
  rocfft_plan_description_create(&description);
  rocfft_plan_description_set_data_layout(description, in_array_type, rocfft_array_type_unset, NULL, NULL, 0,
                                          NULL, 0, 0, NULL, 0);
  const rocfft_status status =
      rocfft_plan_create(&plan, placement, transform_type, precision, 1, &length, 1, description);
  rocfft_plan_destroy(plan);
  rocfft_plan_description_destroy(description);
  return status;
}

rocfft_transpose_status transpose_plan_from_c(int placement, int array_type, int precision) {
  const size_t lengths[2] = {4, 4}, strides[2] = {1, 4};
  rocfft_transpose_plan plan = NULL;
  const rocfft_transpose_status status = rocfft_transpose_plan_create(
      &plan, precision, array_type, placement, 2, lengths, strides, strides, 16, 16, 1, NULL);
  rocfft_transpose_plan_destroy(plan);
  return status;
}

rocfft_status set_comm_from_c(int comm_type, void* comm_handle) {
  rocfft_plan_description description = NULL;
  rocfft_plan_description_create(&description);
  const rocfft_status status = rocfft_plan_description_set_comm(description, comm_type, comm_handle);
  rocfft_plan_description_destroy(description);
  return status;
}

hipfftResult plan_1d_from_c(hipfftHandle* plan, int nx, int type, int batch) {
  return hipfftPlan1d(plan, nx, type, batch);
}

hipfftResult make_plan_many_from_c(hipfftHandle plan, int rank, int* n, int* inembed, int istride, int idist,
                                   int* onembed, int ostride, int odist, int type, int batch) {
  return hipfftMakePlanMany(plan, rank, n, inembed, istride, idist, onembed, ostride, odist, type, batch,
                            NULL);
}

hipfftResult get_property_from_c(int type, int* value) { return hipfftGetProperty(type, value); }

hipfftResult xt_size_from_c(int input_type, int output_type, int execution_type) {
  long long length = 8;
  size_t bytes = 0;
  return hipfftXtGetSizeMany(NULL, 1, &length, NULL, 1, 1, input_type, NULL, 1, 1, output_type, 1, &bytes,
                             execution_type);
}
