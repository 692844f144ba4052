// wavefft-tune: writes the tuning table for the current device. See docs/internals/tuning.md.

#include <CLI/CLI.hpp>
#include <filesystem>
#include <fstream>
#include <iostream>
#include <sstream>

#include "common/files.h"
#include "common/processes.h"
#include "device/device.h"
#include "planner/tuning.h"
#include "support/error.h"
#include "tools/tuner.h"

namespace {

using namespace wavefft;

struct Options {
  std::vector<std::string> suites;
  size_t shapes = 16, plans = 0;
  std::string table, csv;
};

TuningTable old_table(const std::string& path) {
  if (!std::filesystem::is_regular_file(path)) return {};
  std::ifstream file(path);
  if (!file) throw std::runtime_error("cannot read " + path);
  return TuningTable({std::istreambuf_iterator<char>(file), {}});
}

std::string text_of(const Choices& choices) {
  std::string text;
  for (const auto& [pass, shape] : choices) text += concat(text.empty() ? "" : " ", pass, '=', shape);
  return text;
}

std::string csv_of(const std::vector<tune::TimedPass>& passes) {
  std::ostringstream text;
  text << "format,device,problem,task,shape,copy_us,us,right,registers,private_bytes,architecture,choices\n";
  for (const tune::TimedPass& pass : passes) {
    for (const tune::Timing& timing : pass.timings) {
      text << "2,\"" << current_device().name() << "\",\"" << pass.problem << "\"," << pass.task << ','
           << timing.shape << ',' << pass.copy_us << ',' << timing.us << ',' << timing.right << ','
           << timing.footprint.registers << ',' << timing.footprint.private_bytes << ','
           << current_device().traits().architecture << ',' << text_of(timing.choices) << '\n';
    }
  }
  return text.str();
}

// Returns whether every shape gave the right result.
bool record_winner(const tune::TimedPass& pass, TuningTable& table) {
  constexpr double worthwhile = 0.99;  // a smaller gain is noise
  bool all_right = true;
  const tune::Timing* best = pass.timings.data();
  for (const tune::Timing& timing : pass.timings) {
    if (!timing.right) std::cerr << "WRONG result: " << pass.problem << ", tile " << timing.shape << '\n';
    if (timing.right && timing.footprint.private_bytes == 0 && timing.us < best->us) best = &timing;
    all_right &= timing.right;
  }
  if (pass.task == tune::whole_plan) return all_right;
  const std::string& architecture = current_device().traits().architecture;
  table.erase(architecture, pass.task);
  if (best->us < worthwhile * pass.timings[0].us) table.set(architecture, pass.task, best->shape);
  return all_right;
}

int run(const Options& options) {
  if (options.suites.empty()) throw std::runtime_error("no suite was given");
  std::vector<client::SuiteEntry> suite;
  for (const client::SuiteEntry& entry : client::read_problems(options.suites)) {
    tune::as_tuned(entry);  // refuses a bad problem before any time is spent
    if (entry.class_name != "latency") suite.push_back(entry);
  }
  TuningTable table = old_table(options.table);

  std::vector<tune::TimedPass> passes;
  bool all_right = true;
  // Files are written again and again, so that a job that runs out of time keeps what it has measured.
  const auto save = [&](bool is_last) {
    for (const auto& [path, text] : {std::pair{options.table, table.text()}, {options.csv, csv_of(passes)}}) {
      if (!path.empty() && (is_last || !std::filesystem::is_other(path))) client::replace_file(path, text);
    }
  };
  const auto keep = [&](const std::vector<tune::TimedPass>& timed) {
    for (const tune::TimedPass& pass : timed) all_right &= record_winner(pass, table);
    append(passes, timed);
    save(/*is_last=*/false);
  };
  tune::time_choices(suite, options.shapes, options.plans, keep);
  save(/*is_last=*/true);
  if (options.table.empty()) std::cout << table.text();
  client::flush_standard_output();
  return all_right ? 0 : 1;
}

}  // namespace

int main(int argc, char** argv) try {
  client::turn_off_compilers_cache();
  Options options;
  CLI::App app{
      "Times tile shapes on this device, and writes those that beat the cost model's as a tuning table"};
  app.add_option("--suite,--extended-suite", options.suites, "Files of problems, as for wavefft-bench")
      ->check(CLI::ExistingFile);
  app.add_option("--shapes", options.shapes, "How many shapes to time for each pass")
      ->check(CLI::Range(0, 1000))
      ->capture_default_str();
  app.add_option("--plans", options.plans, "How many whole plans to time for each problem, for the CSV alone")
      ->check(CLI::Range(0, 1000))
      ->capture_default_str();
  app.add_option("--table", options.table, "The table to create or update; the default is to print it");
  app.add_option("--csv", options.csv, "Also write every timing here");
  CLI11_PARSE(app, argc, argv);
  return run(options);
} catch (const std::exception& error) {
  std::cerr << "wavefft-tune: " << error.what() << '\n';
  return 2;
}
