// wavefft-cache: compiles or tunes problems ahead of time, into a cache that can be installed. See
// docs/use/planning.md.
#include <unistd.h>

#include <filesystem>
#include <iostream>
#include <set>

#include "cache/store.h"
#include "cases/problem_of.h"
#include "common/processes.h"
#include "common/recording_device.h"
#include "device/hip/compiler.h"
#include "engine/engine.h"
#include "planner/planner.h"
#include "support/numbers.h"
#include "tools/compile_options.h"
#include "tools/tuner.h"

namespace {

using namespace wavefft;
namespace fs = std::filesystem;

struct Options : client::CompileOptions {
  std::string action, folder;
  int units = 0, cache_mib = 0;
  size_t shapes = 0, plans = 0;
};

Traits gpu_traits_in_use() {
  const Traits& traits = current_device().traits();
  require(traits.vendor != Vendor::host, Fault::failure,
          "there is no GPU; to compile without one, give --arch");
  return traits;
}

Traits traits_for(const Options& options) {
  if (options.architecture.empty()) return gpu_traits_in_use();
  Traits traits = options.named_traits();
  if (options.units != 0) traits.compute_units = options.units;
  if (options.cache_mib != 0) set_last_cache(traits, options.cache_mib * mebibyte);
  return traits;
}

void compile(const client::SuiteEntry& entry, const Options& options) {
  const Traits traits = traits_for(options);
  test::RecordingDevice device(traits);
  const test::UsingDevice scope(device);
  const client::PlanHandle plan(entry.problem);
  std::vector<KernelSpec> specs = device.take();
  for (const tune::Contest& contest : tune::contests_of(entry, traits, options.shapes, options.plans)) {
    for (const Schedule& schedule : contest.schedules) append(specs, kernel_specs(schedule));
  }
  std::vector<std::string> texts = kernel_texts(specs);
  sort_unique(texts);
  static_cast<void>(Compiler(traits.architecture).stored_or_compiled(texts));
}

void tune_on_gpu(const client::SuiteEntry& entry, const Options& options) {
  const std::string found = gpu_traits_in_use().architecture;
  require(options.architecture.empty() || options.architecture == found, Fault::argument, "the GPU is ",
          found, ", not ", options.architecture);
  const client::PlanHandle plan(entry.problem);
}

// The library writes for its user alone, but this cache is for everyone.
size_t publish(const std::string& folder) {
  constexpr fs::perms readable = fs::perms::group_read | fs::perms::others_read;
  constexpr fs::perms searchable = readable | fs::perms::group_exec | fs::perms::others_exec;
  size_t files = 0;
  for (const char digit : std::string("0123456789abcdef")) {
    const fs::path subfolder = fs::path(folder) / std::string(1, digit);
    if (!fs::is_directory(subfolder)) continue;
    fs::permissions(subfolder, searchable, fs::perm_options::add);
    for (const fs::directory_entry& entry : fs::directory_iterator(subfolder)) {
      if (entry.path().extension() != ".wavefft") continue;
      fs::permissions(entry.path(), readable, fs::perm_options::add);
      ++files;
    }
  }
  return files;
}

int run(const Options& options) {
  std::vector<client::SuiteEntry> entries;
  std::set<std::string> seen;  // a log repeats itself
  for (const client::SuiteEntry& entry : client::read_problems(options.suites, options.problems)) {
    if (seen.insert(entry.line).second) entries.push_back(entry);
  }
  require(!entries.empty(), Fault::argument, "no problems were given");
  if (!options.architecture.empty() && options.action == "compile") traits_for(options);
  fs::create_directories(options.folder);
  // The library would pass over a folder that it cannot write.
  require(access(options.folder.c_str(), W_OK | X_OK) == 0, Fault::failure, "cannot write in ",
          options.folder);
  const bool tunes = options.action == "tune";
  setenv("WAVEFFT_CACHE_PATH", fs::absolute(options.folder).c_str(), 1);
  setenv("WAVEFFT_CACHE_MIB", "1000000", 1);
  setenv("WAVEFFT_SYSTEM_CACHE_PATH", "off", 1);
  unsetenv("ROCFFT_RTC_CACHE_WRITE_DISABLE");
  if (tunes) setenv("WAVEFFT_EFFORT", "measure", 1);
  require(tunes || options_in_force().effort != Effort::measure, Fault::argument,
          "WAVEFFT_EFFORT is measure, which is what 'tune' is for");

  const size_t failures = client::in_processes(tunes ? 1 : options.jobs, entries.size(), [&](size_t i) {
    std::string outcome;
    try {
      (tunes ? tune_on_gpu : compile)(entries[i], options);
      const std::string unwritten = take_disk_failure();
      require(unwritten.empty(), Fault::failure, unwritten);
    } catch (const std::exception& error) {
      outcome = std::string(": FAILED: ") + error.what();
    }
    std::cerr << concat('[', i + 1, '/', entries.size(), "] ", entries[i].line, outcome, '\n');
    return outcome.empty() ? 0 : 1;
  });
  const size_t files = publish(options.folder);
  std::cout << options.folder << " has " << files << " files; " << failures << " problems failed\n";
  return failures == 0 && files != 0 ? 0 : 1;
}

}  // namespace

int main(int argc, char** argv) try {
  client::turn_off_compilers_cache();
  Options options;
  CLI::App app(
      "Compiles or tunes problems ahead of time, into a cache that can be installed beside the library. "
      "Without --arch, it works for the current GPU.");
  app.add_option("action", options.action, "compile, which needs no GPU, or tune")
      ->required()
      ->check(CLI::IsMember({"compile", "tune"}));
  options.add_to(app);
  app.add_option("-o,--output", options.folder, "The folder to create or add to")->required();
  app.add_option("--units", options.units, "The compute units of the card, if --arch has several sizes")
      ->check(CLI::Range(1, 100000));
  app.add_option("--l2-mib", options.cache_mib,
                 "Likewise an NVIDIA card's L2 cache: 50 for an H100, 60 for an H200")
      ->check(CLI::Range(1, 100000));
  app.add_option("--shapes", options.shapes, "Also compile what wavefft-tune times with this many shapes")
      ->check(CLI::Range(1, 1000));
  app.add_option("--plans", options.plans, "Likewise with this many plans")->check(CLI::Range(1, 1000));
  CLI11_PARSE(app, argc, argv);
  return run(options);
} catch (const std::exception& error) {
  std::cerr << "wavefft-cache: " << error.what() << '\n';
  return 2;
}
