// Plans problems for a named GPU architecture, compiles their kernels with no GPU, and fails on a spill or a
// broken limit.
#include <chrono>
#include <filesystem>
#include <fstream>
#include <iomanip>
#include <iostream>
#include <set>
#include <tuple>

#include "cases/plan.h"
#include "cases/text.h"
#include "codegen/general_kernels.h"
#include "common/processes.h"
#include "common/recording_device.h"
#include "device/hip/compiler.h"
#include "tools/code_object.h"
#include "tools/compile_options.h"

namespace {

using namespace wavefft;

#if defined(WAVEFFT_GPU_AMD)
constexpr const char* code_suffix = ".co";
#else
constexpr const char* code_suffix = ".cubin";
#endif

struct Options : client::CompileOptions {
  std::pair<size_t, size_t> lengths{1, 0};
  bool callbacks = false, general = false;
  std::string dump;
};

// The kernels of one plan that no earlier plan had.
struct Batch {
  std::string title;
  std::vector<KernelSpec> specs;
  bool with_pointers = false;  // as callbacks, which need a stack
};

std::vector<client::SuiteEntry> all_problems(const Options& options) {
  std::vector<std::string> lines = options.problems;
  for (size_t length = options.lengths.first; length <= options.lengths.second; ++length) {
    for (const char* kind : {"c2c f32", "c2c f64", "r2c f32", "r2c f64", "c2r f32", "c2r f64"})
      lines.push_back(concat("sweep ", kind, " ", length, " fill"));
  }
  return client::read_problems(options.suites, lines);
}

// The kernels that call back are loaded by the first execution that has callbacks.
void execute_with_callbacks(const client::PlanHandle& plan, const client::Case& problem, Device& device) {
  const execution_info info;
  void* function = device.allocate(1);
  client::require_success(rocfft_execution_info_set_load_callback(info.get(), &function, nullptr, 0));
  client::require_success(rocfft_execution_info_set_store_callback(info.get(), &function, nullptr, 0));
  plan.execute({device.allocate(problem.buffer_bytes(client::input))},
               {device.allocate(problem.buffer_bytes(client::output))}, info.get());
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
  for (const auto& [class_name, problem, line] : all_problems(options)) {
    try {
      const client::PlanHandle plan(options.callbacks && problem.extended ? with_sources(problem) : problem);
      keep_new_kernels({line, {}, false});
      if (!options.callbacks || problem.extended || problem.is_copy() || problem.in.planar ||
          problem.out.planar)
        continue;
      execute_with_callbacks(plan, problem, device);
      keep_new_kernels({line + " with callbacks", {}, true});
    } catch (const std::exception& error) {
      ++failures;
      std::cout << line << "\n  FAILED: " << error.what() << std::endl;
    }
  }
  if (options.general) {
    for (const KernelSpec& spec : shipped_kernels(traits)) batches.push_back({"a general kernel", {spec}});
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

// Returns how many of its kernels fail.
size_t check_batch(const Batch& batch, size_t number, const Options& options, const Traits& traits,
                   std::ostream& report) {
  size_t failures = 0;
  const auto start = std::chrono::steady_clock::now();
  const Compiler compiler(options.architecture);
  const std::vector<std::string> texts = kernel_texts(batch.specs);
  const auto shipped = options.general && texts.size() == 1 ? compiler.stored(texts[0]) : std::nullopt;
  const std::vector<CompiledKernel> kernels = shipped ? std::vector{*shipped} : compiler.compile(texts);
  const std::chrono::duration<double> time = std::chrono::steady_clock::now() - start;
  report << ": compiled in " << std::fixed << std::setprecision(2) << time.count() << " s\n";

  for (size_t i = 0; i < kernels.size(); ++i) {
    const KernelSpec& spec = batch.specs[i];
    const client::Resources resources = client::read_resources(kernels[i]);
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
    const bool calls_pointers =
        batch.with_pointers && spec.template_id.find("parts::Callback") != std::string::npos;
    if (const std::string broken = client::broken_rules(resources, spec, traits, calls_pointers);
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
  const Traits traits = options.named_traits();
  if (!options.dump.empty()) std::filesystem::create_directories(options.dump);

  size_t failures = 0, kernels = 0;
  const std::vector<Batch> batches = plan_all(options, traits, failures);
  for (const Batch& batch : batches) kernels += batch.specs.size();
  failures += client::in_processes(options.jobs, batches.size(),
                                   [&](size_t i) { return check_and_report(batches, i, options, traits); });
  std::cout << options.architecture << ": " << kernels << " kernels, " << failures << " failures\n";
  return failures == 0 && kernels != 0 ? 0 : 1;
}

}  // namespace

int main(int count, char** arguments) try {
  Options options;
  CLI::App app(
      "Compiles the kernels planned for a GPU architecture, and fails on a spill or a broken limit.");
  options.add_to(app);
  app.get_option("--arch")->required();
  app.add_option("--lengths", options.lengths,
                 "The first and last of a range of 1-D lengths, complex and real");
  app.add_flag("--callbacks", options.callbacks,
               "Also callbacks by pointer (AMD); for problems of wavefft.h, as source text");
  app.add_flag("--general", options.general,
               "Also all general kernels, as built with the library if they were");
  app.add_option("--dump", options.dump, "A folder for the code objects");
  CLI11_PARSE(app, count, arguments);
  return run(options);
} catch (const std::exception& error) {
  std::cerr << "wavefft-offline: " << error.what() << '\n';
  return 1;
}
