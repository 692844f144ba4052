// Shows how well each pass of a plan suits an architecture, from the plan and the code object, with no GPU.
// docs/internals/tuning.md explains the columns.
#include <unistd.h>

#include <cstdio>
#include <filesystem>
#include <iomanip>
#include <iostream>
#include <numeric>
#include <set>

#include "cases/problem_of.h"
#include "common/files.h"
#include "common/processes.h"
#include "device/hip/compiler.h"
#include "engine/engine.h"
#include "planner/cost/cost.h"
#include "planner/planner.h"
#include "tools/code_object.h"
#include "tools/compile_options.h"

namespace {

using namespace wavefft;

struct Options : client::CompileOptions {
  std::string objdump = "llvm-objdump";
};

struct Instructions {
  int64_t vector = 0, flat = 0;
};

Instructions disassembled(const CompiledKernel& kernel, const Options& options) {
  const std::string path =
      std::filesystem::temp_directory_path() / concat("wavefft-inspect-", getpid(), ".co");
  client::replace_file(path, {kernel.code->begin(), kernel.code->end()});
  // A preloaded hipRTC is not meant for the disassembler.
  const std::string command = concat("LD_PRELOAD= ", std::quoted(options.objdump),
                                     " -d --mcpu=", options.architecture, ' ', std::quoted(path));
  Instructions counts;
  FILE* const listing = popen(command.c_str(), "r");
  for (std::array<char, 1024> line{};
       listing != nullptr && fgets(line.data(), line.size(), listing) != nullptr;) {
    counts.vector += std::string_view(line.data()).rfind("\tv_", 0) == 0 ? 1 : 0;
    counts.flat += std::string_view(line.data()).rfind("\tflat_", 0) == 0 ? 1 : 0;
  }
  const bool succeeded = listing != nullptr && pclose(listing) == 0;
  std::filesystem::remove(path);
  require(succeeded && counts.vector != 0, Fault::failure, options.objdump, " cannot disassemble code for ",
          options.architecture, "; name one that can with --objdump");
  return counts;
}

// The bytes of the lines that an average run touches, over its own.
double fetched_over_used(const Binding& side, const Traits& traits) {
  const int64_t slack = traits.line_bytes - std::gcd<int64_t>(traits.line_bytes, side.run_alignment);
  return static_cast<double>(std::max<int64_t>(side.run_bytes + slack, traits.line_bytes)) /
         static_cast<double>(side.run_bytes);
}

template <class... Cells>
void print_row(std::ostream& out, const std::string& pass, const Cells&... cells) {
  ((out << std::fixed << std::setprecision(2) << ' ' << std::setw(9) << cells), ...) << "  " << pass << '\n';
}

void print_launch(std::ostream& out, const Launch& launch, const Traits& traits, const Options& options) {
  const CompiledKernel kernel = Compiler(traits.architecture).compile({launch.kernel.text()}).front();
  const client::Resources resources = client::read_resources(kernel);
  const Instructions code =
      resources.instructions != 0 ? Instructions{resources.instructions, 0} : disassembled(kernel, options);
  Demand demand;
  demand.threads = launch.kernel.threads;
  demand.registers = static_cast<int>(resources.registers);
  demand.shared_bytes = launch.kernel.shared_bytes;
  for (const PassSetup& pass : launch.passes) {
    const double elements = static_cast<double>(launch.bytes_moved) / (4.0 * pass.in.scalar_bytes);
    const double threads = static_cast<double>(launch.groups) * demand.threads;
    print_row(out, launch.task + ' ' + launch.shape, pass.in.run_bytes, pass.out.run_bytes,
              fetched_over_used(pass.in, traits), demand.shared_bytes, demand.registers,
              resident_groups(traits, demand), resources.private_bytes, code.flat,
              static_cast<double>(code.vector) * threads / elements);
  }
}

// Returns 1 if it fails.
size_t inspect(const client::SuiteEntry& entry, const Traits& traits, const Options& options) try {
  std::ostringstream report;
  report << entry.line << '\n';
  std::set<std::string> seen;  // sub-batches repeat their launches
  for (const Launch& launch : best_schedule(problem_of(entry.problem), traits, options_in_force()).launches) {
    if (seen.insert(launch.task + launch.shape).second) print_launch(report, launch, traits, options);
  }
  std::cout << report.str();
  client::flush_standard_output();
  return 0;
} catch (const std::exception& error) {
  std::cerr << concat("wavefft-inspect: ", entry.line, ": ", error.what(), '\n');
  return 1;
}

}  // namespace

int main(int argc, char** argv) try {
  client::turn_off_compilers_cache();
  Options options;
  CLI::App app("Shows how well each pass of a plan suits an architecture. It needs no GPU.");
  options.add_to(app);
  app.get_option("--arch")->required();
  app.add_option("--objdump", options.objdump, "An llvm-objdump that knows the AMD architecture");
  CLI11_PARSE(app, argc, argv);
  const Traits traits = options.named_traits();
  const auto entries = client::read_problems(options.suites, options.problems);
  require(!entries.empty(), Fault::argument, "no problems were given");
  print_row(std::cout, "pass", "read-run", "write-run", "fetched", "shared", "registers", "resident", "spilt",
            "flat", "vector");
  client::flush_standard_output();
  const auto work = [&](size_t i) { return inspect(entries[i], traits, options); };
  return client::in_processes(options.jobs, entries.size(), work) == 0 ? 0 : 1;
} catch (const std::exception& error) {
  std::cerr << "wavefft-inspect: " << error.what() << '\n';
  return 2;
}
