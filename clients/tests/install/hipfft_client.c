/* A program for hipFFT. Its buffer is ordinary memory, so it needs the host back end. */
#include <hipfft.h>
#include <hipfft/hipfftMp.h>

#if hipfftVersionMajor != 1
#error "The version macros are missing"
#endif

int main(void) {
  hipfftReal signal[4] = {0, 1, 0, 0};
  hipfftComplex spectrum[3];
  hipfftHandle plan = NULL;
  if (hipfftPlan1d(&plan, 4, HIPFFT_R2C, 1) != HIPFFT_SUCCESS ||
      hipfftExecR2C(plan, signal, spectrum) != HIPFFT_SUCCESS || hipfftDestroy(plan) != HIPFFT_SUCCESS)
    return 3;
  return spectrum[0].x == 1 && spectrum[1].y == -1 && spectrum[2].x == -1 ? 0 : 1;
}
