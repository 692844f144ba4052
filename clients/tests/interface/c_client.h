/* Calls made from C99, which may pass any int as an enumeration. */
#pragma once

#include "hipfft/hipfftXt.h"
#include "rocfft_transpose.h"
#include "wavefft/wavefft.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Each makes a plan and destroys it. */
rocfft_status plan_from_c(int placement, int transform_type, int precision, int in_array_type);
rocfft_transpose_status transpose_plan_from_c(int placement, int array_type, int precision);
rocfft_status set_comm_from_c(int comm_type, void* comm_handle);

hipfftResult plan_1d_from_c(hipfftHandle* plan, int nx, int type, int batch);
hipfftResult make_plan_many_from_c(hipfftHandle plan, int rank, int* n, int* inembed, int istride, int idist,
                                   int* onembed, int ostride, int odist, int type, int batch);
hipfftResult get_property_from_c(int type, int* value);
hipfftResult xt_size_from_c(int input_type, int output_type, int execution_type);

#ifdef __cplusplus
}
#endif
