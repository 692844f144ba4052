/* A program for rocFFT, in C that is also C++. Its buffer is ordinary memory, so it needs the host back end.
 */
#include <rocfft.h>
#include <rocfft/rocfft.h>

#include "rocfft_transpose.h"

#if rocfft_version_major != 1 || rocfft_version_patch < 32
#error "The version macros are missing"
#endif

int main(void) {
  float data[8] = {0, 0, 1, 0, 0, 0, 0, 0};
  void* buffer = data;
  const size_t length = 4;
  rocfft_plan plan = NULL;
  if (rocfft_setup() != rocfft_status_success ||
      rocfft_plan_create(&plan, rocfft_placement_inplace, rocfft_transform_type_complex_forward,
                         rocfft_precision_single, 1, &length, 1, NULL) != rocfft_status_success ||
      rocfft_execute(plan, &buffer, NULL, NULL) != rocfft_status_success ||
      rocfft_plan_destroy(plan) != rocfft_status_success ||
      rocfft_transpose_plan_destroy(NULL) != rocfft_transpose_status_success)
    return 3;
  return data[0] == 1 && data[3] == -1 && data[4] == -1 && data[7] == 1 ? 0 : 1;
}
