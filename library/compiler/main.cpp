// wavefft-compiler is installed beside the library, which runs it to compile in the background. The build
// also runs it, to make the general kernels.
#include <sys/resource.h>
#include <unistd.h>

#include <cstdlib>
#include <filesystem>
#include <iostream>

#include "codegen/general_kernels.h"
#include "device/hip/compiler_process.h"
#include "device/hip/gpu_traits.h"
#include "device/hip/support_files.h"

namespace {

using namespace wavefft;

std::vector<std::string> kernels_for(const std::string& architecture) {
  const Traits traits = nearest_traits(architecture).value_or(Traits(build_platform, architecture));
  return kernel_texts(shipped_kernels(traits));
}

// Whoever waits for the program's pipes or children must not wait for this.
void leave_the_program() {
  std::vector<int> inherited;
  std::error_code unlisted;
  for (const auto& entry : std::filesystem::directory_iterator("/proc/self/fd", unlisted))
    inherited.push_back(std::stoi(entry.path().filename()));
  for (const int descriptor : inherited) {
    if (descriptor > STDERR_FILENO) close(descriptor);
  }
  if (fork() > 0) _exit(0);
  setpriority(PRIO_PROCESS, 0, std::max(getpriority(PRIO_PROCESS, 0), 5));
  alarm(30 * 60);  // so that none is left behind for good
}

// One of several equal shares.
void ship_kernels(const std::string& architecture, size_t share, size_t shares) {
  setenv("WAVEFFT_CACHE_PATH", "off", /*overwrite=*/0);
  const Compiler compiler(architecture);
  const std::vector<std::string> ids = kernels_for(architecture);
  for (size_t i = share; i < ids.size(); i += shares)
    ship_kernel(architecture, compiler.sources_digest(), ids[i],
                compiler.stored_or_compiled({ids[i]}).front());
}

}  // namespace

int main(int argc, char** argv) try {
  const std::vector<std::string> arguments(argv + 1, argv + argc);
  setenv("AMD_COMGR_CACHE", "0", /*overwrite=*/1);
  if (arguments.empty() && isatty(STDIN_FILENO) == 0) {
    leave_the_program();
    serve_compile_request();
  } else if (arguments.size() == 2 && arguments[0] == "probe") {
    static_cast<void>(Compiler(arguments[1]).compile({table_spec(false).template_id}));
  } else if (arguments.size() == 4 && arguments[0] == "ship") {
    ship_kernels(arguments[1], std::stoul(arguments[2]), std::max(1UL, std::stoul(arguments[3])));
  } else {
    std::cerr << "wavefft-compiler is run by the library and by its build\n";
    return 2;
  }
  return 0;
} catch (const std::exception& error) {
  std::cerr << "wavefft-compiler: " << error.what() << '\n';
  return 1;
}
