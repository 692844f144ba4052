// The functions for plans once they are made, for memory, for wisdom and for threads.
#include <dlfcn.h>

#include <atomic>
#include <cstdint>
#include <cstdio>
#include <cstdlib>

#include "precision.h"

namespace {

// Where this library is preloaded, FFTW's library for MPI still makes plans that only FFTW knows.
bool went_to_fftw(const char* function, Plan plan) {
  if (plan == nullptr || library().owns(plan)) return false;
  auto* const of_fftw = reinterpret_cast<void (*)(Plan)>(dlsym(RTLD_NEXT, function));
  if (of_fftw != nullptr) of_fftw(plan);
  return of_fftw != nullptr;
}

void write_and_free(char* text, FILE* file) {
  if (text != nullptr && file != nullptr) std::fputs(text, file);
  std::free(text);
}

std::atomic<int> planner_threads{1};

}  // namespace

void NAME(execute)(Plan plan) {
  if (!went_to_fftw(__func__, plan)) library().execute(__func__, plan);
}

void NAME(destroy_plan)(Plan plan) {
  if (!went_to_fftw(__func__, plan)) library().destroy(__func__, plan);
}

Plan NAME(copy_plan)(Plan plan) { return static_cast<Plan>(library().copy(__func__, plan)); }
void NAME(cleanup)() { library().clean_up(__func__); }

char* NAME(sprint_plan)(Plan plan) { return library().text_of(__func__, plan); }
void NAME(fprint_plan)(Plan plan, FILE* file) { write_and_free(library().text_of(__func__, plan), file); }
void NAME(print_plan)(Plan plan) { write_and_free(library().text_of(__func__, plan), stdout); }

void NAME(flops)(Plan plan, double* add, double* mul, double* fma) {
  // A split-radix FFT has two additions to each multiplication.
  const double all = library().operations(__func__, plan);
  if (add != nullptr) *add = all * 2 / 3;
  if (mul != nullptr) *mul = all / 3;
  if (fma != nullptr) *fma = 0;
}

double NAME(cost)(Plan plan) { return library().operations(__func__, plan); }
double NAME(estimate_cost)(Plan plan) { return library().operations(__func__, plan); }

void* NAME(malloc)(size_t bytes) { return library().allocate(__func__, bytes, 1); }

Real* NAME(alloc_real)(size_t count) {
  return static_cast<Real*>(library().allocate(__func__, count, sizeof(Real)));
}

Complex* NAME(alloc_complex)(size_t count) {
  return static_cast<Complex*>(library().allocate(__func__, count, sizeof(Complex)));
}

void NAME(free)(void* memory) { library().release(__func__, memory); }
// NOLINTNEXTLINE(readability-non-const-parameter): the type is FFTW's
int NAME(alignment_of)(Real* address) { return static_cast<int>(reinterpret_cast<uintptr_t>(address) % 16); }

void NAME(export_wisdom)(NAME(write_char_func) write_char, void* data) {
  char* const text = library().wisdom(__func__);
  for (const char* at = text; at != nullptr && write_char != nullptr && *at != '\0'; ++at)
    write_char(*at, data);
  std::free(text);
}

void NAME(export_wisdom_to_file)(FILE* file) { write_and_free(library().wisdom(__func__), file); }
int NAME(export_wisdom_to_filename)(const char* path) {
  return library().save_wisdom(__func__, path) ? 1 : 0;
}
char* NAME(export_wisdom_to_string)() { return library().wisdom(__func__); }

int NAME(import_wisdom)(NAME(read_char_func) read_char, void* data) {
  return library().read_wisdom(__func__, read_char, data) ? 1 : 0;
}

int NAME(import_wisdom_from_file)(FILE* file) {
  const auto next = [](void* open) { return open != nullptr ? std::getc(static_cast<FILE*>(open)) : EOF; };
  return library().read_wisdom(__func__, next, file) ? 1 : 0;
}

int NAME(import_wisdom_from_filename)(const char* path) {
  return library().load_wisdom(__func__, path) ? 1 : 0;
}

int NAME(import_wisdom_from_string)(const char* text) {
  const auto next = [](void* cursor) {
    const char*& at = *static_cast<const char**>(cursor);
    return at != nullptr && *at != '\0' ? int{static_cast<unsigned char>(*at++)} : EOF;
  };
  return library().read_wisdom(__func__, next, static_cast<void*>(&text)) ? 1 : 0;
}

// The installed cache is always read.
int NAME(import_system_wisdom)() { return 1; }
void NAME(forget_wisdom)() { library().forget_wisdom(__func__); }

int NAME(init_threads)() { return 1; }
void NAME(cleanup_threads)() { library().clean_up(__func__); }
void NAME(plan_with_nthreads)(int threads) { planner_threads = threads < 1 ? 1 : threads; }
int NAME(planner_nthreads)() { return planner_threads; }
void NAME(make_planner_thread_safe)() {}
void NAME(threads_set_callback)(void (* /*loop*/)(void* (*)(char*), char*, size_t, int, void*),
                                void* /*data*/) {}
void NAME(set_timelimit)(double /*seconds*/) {}

// Programs read the version of the interface from this.
const char NAME(version)[] = "fftw-3.3.10-wavefft";
const char NAME(cc)[] = "";
const char NAME(codelet_optim)[] = "";
