// Plans problems for a named GPU architecture, compiles their kernels with no GPU, and fails on a spill or a
// broken limit.
#include <CLI/CLI.hpp>
#include <chrono>
#include <filesystem>
#include <fstream>
#include <iomanip>
#include <iostream>
#include <regex>
#include <set>
#include <tuple>

#include "code_object.h"
#include "common/processes.h"
#include "common/recording_device.h"
#include "device/hip/compiler.h"
#include "device/hip/gpu_traits.h"
#include "extended.h"
#include "support/error.h"
#include "support/thread_pool.h"
#include "transform.h"

namespace {

using namespace wavefft;

#if defined(WAVEFFT_GPU_AMD)
constexpr const char* code_suffix = ".co";
#else
constexpr const char* code_suffix = ".cubin";
#endif

struct Options {
  std::string architecture;
  std::vector<std::string> problems, suites, extended_suites;
  std::pair<size_t, size_t> lengths{1, 0};
  bool callbacks = false;
  int jobs = usable_processors();
  std::string dump;
};

// The kernels of one plan that no earlier plan had.
struct Batch {
  std::string title;
  std::vector<KernelSpec> specs;
  bool with_pointers = false;  // as callbacks, which need a stack
};

std::vector<client::Transform> read_transforms(const Options& options) {
  std::vector<client::Transform> transforms;
  for (const std::string& line : options.problems) {
    if (!client::is_extended(line)) transforms.push_back(client::parse_transform(line));
  }
  for (const std::string& path : options.suites) {
    std::ifstream file(path);
    for (const auto& entry : client::read_suite(file, path)) transforms.push_back(entry.transform);
  }
  for (size_t length = options.lengths.first; length <= options.lengths.second; ++length) {
    for (const char* kind : {"c2c f32", "c2c f64", "r2c f32", "r2c f64", "c2r f32", "c2r f64"}) {
      transforms.push_back(client::parse_transform(concat("sweep ", kind, " ", length, " fill")));
    }
  }
  return transforms;
}

std::vector<std::string> read_extended(const Options& options) {
  std::vector<std::string> lines;
  std::copy_if(options.problems.begin(), options.problems.end(), std::back_inserter(lines),
               client::is_extended);
  for (const std::string& path : options.extended_suites) {
    for (const std::string& line : client::read_lines(path)) lines.push_back(line);
  }
  return lines;
}

// The kernels that call back are loaded by the first execution that has callbacks.
void execute_with_callbacks(const client::PlanHandle& plan, const client::Transform& transform,
                            Device& device) {
  const client::ExecutionInfo info = client::make_execution_info();
  void* function = device.allocate(1);
  client::require_success(rocfft_execution_info_set_load_callback(info.get(), &function, nullptr, 0));
  client::require_success(rocfft_execution_info_set_store_callback(info.get(), &function, nullptr, 0));
  plan.execute({device.allocate(client::input_buffer_bytes(transform))},
               {device.allocate(client::output_array(transform).bytes())}, info.get());
}

std::vector<Batch> plan_all(const Options& options, const Traits& traits, size_t& failures) {
  test::RecordingDevice device(traits);
  const test::UsingDevice scope(device);
  std::vector<Batch> batches;
  std::set<std::tuple<std::string, int, int>> seen;
  const auto keep_new_kernels = [&](Batch batch) {
    for (KernelSpec& spec : device.take()) {
      if (seen.emplace(spec.text(), spec.threads, spec.shared_bytes).second) batch.specs.push_back(spec);
    }
    if (!batch.specs.empty()) batches.push_back(std::move(batch));
  };
  const auto attempt = [&](const std::string& line, const std::function<void()>& plan) {
    try {
      plan();
    } catch (const std::exception& error) {
      ++failures;
      std::cout << line << "\n  FAILED: " << error.what() << std::endl;
    }
  };
  for (const client::Transform& transform : read_transforms(options)) {
    const std::string line = client::to_line(transform);
    attempt(line, [&] {
      const client::PlanHandle plan(transform);
      keep_new_kernels({line, {}, false});
      if (!options.callbacks || transform.is_transpose() || transform.in.planar || transform.out.planar)
        return;
      execute_with_callbacks(plan, transform, device);
      keep_new_kernels({line + " with callbacks", {}, true});
    });
  }
  for (const std::string& line : read_extended(options)) {
    attempt(line, [&] {
      const client::Extended problem = client::parse_extended(line);
      const wavefft::plan plan(describe(options.callbacks ? with_sources(problem) : problem));
      keep_new_kernels({line, {}, false});
    });
  }
  require(!batches.empty() || failures != 0, Fault::argument, "no problems were given");
  return batches;
}

std::string without_namespaces(const std::string& template_id) {
  std::string text;
  for (const char letter : template_id) {
    if (letter == ':') {
      text.erase(text.find_last_of("<, ") + 1);
    } else {
      text += letter;
    }
  }
  return text;
}

// Only a plan's first and last passes do. It is the third argument of a port.
bool has_callback(const KernelSpec& spec) {
  return std::regex_search(spec.template_id, std::regex("parts::Callback"));
}

// Returns how many of its kernels fail.
size_t check_batch(const Batch& batch, size_t number, const Options& options, const Traits& traits,
                   std::ostream& report) {
  size_t failures = 0;
  const auto start = std::chrono::steady_clock::now();
  const std::vector<CompiledKernel> kernels =
      Compiler(options.architecture).compile(kernel_texts(batch.specs));
  const std::chrono::duration<double> time = std::chrono::steady_clock::now() - start;
  report << ": compiled in " << std::fixed << std::setprecision(2) << time.count() << " s\n";

  for (size_t i = 0; i < kernels.size(); ++i) {
    const KernelSpec& spec = batch.specs[i];
    const test::Resources resources = test::read_resources(kernels[i]);
    report << "  threads " << std::setw(4) << spec.threads << "  registers " << std::setw(3)
           << resources.registers << "  private " << std::setw(4) << resources.private_bytes
           << (resources.dynamic_stack ? "+stack" : "") << "  shared " << std::setw(6)
           << resources.static_shared_bytes + spec.shared_bytes << "  "
           << without_namespaces(spec.template_id) << '\n';
    if (!options.dump.empty()) {
      const std::string path =
          concat(options.dump, "/", options.architecture, "-", number, "-", i, code_suffix);
      std::ofstream file(path, std::ios::binary);
      file.write(kernels[i].code->data(), static_cast<std::streamsize>(kernels[i].code->size())).flush();
      require(file.good(), Fault::failure, "cannot write ", path);
      report << "  written to " << path << '\n';
    }
    const bool calls_pointers = batch.with_pointers && has_callback(spec);
    if (const std::string broken = test::broken_rules(resources, spec, traits, calls_pointers);
        !broken.empty()) {
      ++failures;
      report << "  FAILED: " << broken << '\n';
    }
  }
  return failures;
}

size_t check_and_report(const std::vector<Batch>& batches, size_t i, const Options& options,
                        const Traits& traits) {
  std::ostringstream report;
  report << '[' << i + 1 << '/' << batches.size() << "] " << batches[i].title;
  size_t failures = 1;
  try {
    failures = check_batch(batches[i], i + 1, options, traits, report);
  } catch (const std::exception& error) {
    report << "\n  FAILED: " << error.what() << '\n';
  }
  std::cout << report.str() << std::flush;
  return failures;
}

int run(const Options& options) {
  std::optional<Traits> traits = known_traits(options.architecture);
  require(traits && traits->vendor == build_platform.vendor, Fault::argument, "'", options.architecture,
          "' is not a known architecture of this build's GPU platform");
  if (!options.dump.empty()) std::filesystem::create_directories(options.dump);

  size_t failures = 0, kernels = 0;
  const std::vector<Batch> batches = plan_all(options, *traits, failures);
  for (const Batch& batch : batches) kernels += batch.specs.size();
  failures += client::in_processes(options.jobs, batches.size(),
                                   [&](size_t i) { return check_and_report(batches, i, options, *traits); });
  std::cout << options.architecture << ": " << kernels << " kernels, " << failures << " failures\n";
  return failures == 0 && kernels != 0 ? 0 : 1;
}

}  // namespace

int main(int count, char** arguments) {
  Options options;
  CLI::App app(
      "Compiles the kernels planned for a GPU architecture, and fails on a spill or a broken limit.");
  app.add_option("problems", options.problems, "Problems, such as 'c2c f32 op 4096 batch=1000'");
  app.add_option("--arch", options.architecture, "gfx90a, gfx942, gfx1100 or sm_90")->required();
  app.add_option("--suite", options.suites, "A file of problems")
      ->check(CLI::ExistingFile)
      ->allow_extra_args(false);
  app.add_option("--extended-suite", options.extended_suites, "A file of problems of wavefft.h")
      ->check(CLI::ExistingFile)
      ->allow_extra_args(false);
  app.add_option("--lengths", options.lengths,
                 "The first and last of a range of 1-D lengths, complex and real");
  app.add_flag("--callbacks", options.callbacks,
               "Also callbacks by pointer (AMD); for problems of wavefft.h, as source text");
  app.add_option("--jobs", options.jobs, "Processes")->check(CLI::Range(1, 1024));
  app.add_option("--dump", options.dump, "A folder for the code objects");
  CLI11_PARSE(app, count, arguments);
  try {
    return run(options);
  } catch (const std::exception& error) {
    std::cerr << "wavefft-offline: " << error.what() << '\n';
    return 1;
  }
}
