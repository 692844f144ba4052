// Writes FFTW's results to standard output: for each plan that it makes, the number and then the output.
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cstdio>

#include "draw.h"

using namespace wavefft::test;

namespace {

bool record(unsigned number) {
  const Outcome outcome =
      run_drawn_plan(number, [](void* bytes, size_t /*count*/, const auto& use) { use(bytes); });
  if (!outcome.is_planned) return false;
  std::fwrite(&number, sizeof number, 1, stdout);
  std::fwrite(outcome.output.data(), sizeof(double), outcome.output.size(), stdout);
  return std::fflush(stdout) == 0;
}

}  // namespace

// On a few layouts with negative strides, FFTW's planner recurses until its stack is full. So each plan has a
// process, with a small stack.
int main() {
  const rlimit stack{1 << 20, 1 << 20}, no_core{0, 0};
  setrlimit(RLIMIT_STACK, &stack);
  setrlimit(RLIMIT_CORE, &no_core);
  int planned = 0;
  for (unsigned number = 0; planned < wanted_plans() && number < 2U * wanted_plans(); ++number) {
    if (fork() == 0) _exit(record(number) ? 0 : 1);
    int status = 1;
    wait(&status);
    planned += status == 0 ? 1 : 0;
  }
}
