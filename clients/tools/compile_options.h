// The options of the programs that compile kernels with no GPU: wavefft-cache, wavefft-inspect and
// wavefft-offline.
#pragma once

#include <CLI/CLI.hpp>

#include "device/hip/gpu_traits.h"
#include "support/error.h"
#include "support/thread_pool.h"

namespace wavefft::client {

struct CompileOptions {
  std::vector<std::string> problems, suites;
  std::string architecture;
  int jobs = usable_processors();

  void add_to(CLI::App& app) {
    app.add_option("problems", problems, "Problems, such as 'c2c f32 op 4096 batch=1000'");
    app.add_option("--suite,--extended-suite", suites, "A file of problems, as for wavefft-bench")
        ->check(CLI::ExistingFile)
        ->allow_extra_args(false);
    app.add_option("--arch", architecture, "gfx90a, gfx942, gfx950, gfx1100, gfx1201 or sm_90");
    app.add_option("--jobs", jobs, "Processes that compile")->check(CLI::Range(1, 1024));
  }

  [[nodiscard]] Traits named_traits() const {
    const std::optional<Traits> traits = known_traits(architecture);
    require(traits && traits->vendor == build_platform.vendor, Fault::argument, "'", architecture,
            "' is not a known architecture of this build's GPU platform");
    return *traits;
  }
};

}  // namespace wavefft::client
