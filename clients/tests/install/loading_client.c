/* Loads rocFFT by its path under ROCM_PATH, as AMDGPU.jl does, and makes a plan. */
#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>

int main(void) {
  char path[4096];
  snprintf(path, sizeof path, "%s/lib/librocfft.so", getenv("ROCM_PATH"));
  void* library = dlopen(path, RTLD_NOW);
  if (library == NULL) return 1;
  int (*create)(void**, int, int, int, size_t, const size_t*, size_t, void*) = NULL;
  *(void**)&create = dlsym(library, "rocfft_plan_create");
  void* plan = NULL;
  const size_t length = 8;
  return create(&plan, 0, 0, 0, 1, &length, 1, NULL) == 0 ? 0 : 3;
}
