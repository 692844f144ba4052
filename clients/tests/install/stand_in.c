/* Takes the place of ROCm's libraries when the clients are linked. Every call fails. */
int rocfft_setup(void) { return 1; }
int rocfft_plan_create(void) { return 1; }
int rocfft_execute(void) { return 1; }
int rocfft_plan_destroy(void) { return 1; }
int rocfft_transpose_plan_destroy(void) { return 1; }
int hipfftPlan1d(void) { return 1; }
int hipfftExecR2C(void) { return 1; }
int hipfftDestroy(void) { return 1; }
