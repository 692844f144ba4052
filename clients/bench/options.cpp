#include "bench/options.h"

#include <CLI/CLI.hpp>
#include <algorithm>
#include <cmath>
#include <iostream>
#include <random>
#include <set>

#include "bench/token.h"
#include "cases/flags.h"
#include "common/status.h"
#include "support/numbers.h"
#include "support/thread_pool.h"

namespace wavefft::bench {
namespace {

using namespace client;

SuiteEntry entry_of(const std::string& class_name, const Case& problem) {
  return {class_name, problem, to_line(problem)};
}

SuiteEntry filling_entry(const std::string& class_name, wavefft_kind kind, bool is_double,
                         const std::vector<size_t>& lengths) {
  Case problem;
  problem.kind = kind;
  problem.format = is_double ? Format::f64 : Format::f32;
  return entry_of(class_name, with_filling_batch(reshaped(problem, lengths, 1)));
}

std::vector<SuiteEntry> draw_problems(int count, uint32_t seed) {
  std::mt19937 random(seed);
  std::vector<SuiteEntry> problems;
  for (int i = 0; i < count; ++i) {
    const wavefft_kind kind = i % 2 == 0 ? wavefft_kind_complex_forward : wavefft_kind_real_forward;
    // The standard's distributions differ between libraries, so they are not used.
    problems.push_back(filling_entry("random", kind, i % 4 >= 2, {2 + random() % 8191}));
  }
  return problems;
}

// Transforms of 2^16 to 2^24 points, whose lengths have no prime factor above 7.
std::vector<SuiteEntry> draw_large_problems(int count, uint32_t seed) {
  std::mt19937 random(seed);
  const auto uniform = [&](double low, double high) {
    return low + (high - low) * std::ldexp(random(), -32);
  };
  std::vector<SuiteEntry> problems;
  for (int i = 0; i < count; ++i) {
    constexpr std::array kinds{wavefft_kind_complex_forward, wavefft_kind_real_forward,
                               wavefft_kind_complex_forward, wavefft_kind_real_inverse};
    const bool is_double = random() % 2 != 0;
    const int rank = 1 + i % 3;
    const double bits = uniform(16, 24) / rank;
    std::vector<size_t> lengths(rank);
    for (size_t& length : lengths) {
      length = static_cast<size_t>(std::exp2(bits + (rank == 1 ? 0 : uniform(-0.5, 0.5))));
      while (largest_prime_factor(length) > 7) --length;
    }
    problems.push_back(filling_entry("random-large", kinds.at(i / 3 % 4), is_double, lengths));
  }
  return problems;
}

// A spectral weather model plans both directions for each latitude of its reduced grid.
std::vector<SuiteEntry> weather_model_problems() {
  std::vector<SuiteEntry> problems;
  for (int length = 20; length < 20 + 4 * 1280; length += 4) {
    for (const char* start : {"weather r2c f64 ", "weather c2r f64 "})
      problems.push_back(parse_entry(start + std::to_string(length) + " 274"));
  }
  return problems;
}

// Recordings and images come in any size, so a program that is given some has no plan twice.
std::vector<SuiteEntry> first_call_problems(uint32_t seed) {
  std::mt19937 random(seed);
  const auto between = [&](size_t low, size_t high) {
    return std::to_string(low + random() % (high - low + 1));
  };
  std::vector<SuiteEntry> problems;
  problems.reserve(37);
  for (int i = 0; i < 12; ++i)
    problems.push_back(parse_entry("recordings: r2c f32 op " + between(50000, 2000000)));
  for (int i = 0; i < 24; ++i) {
    const std::string width = between(200, 2000);
    problems.push_back(parse_entry("images: r2c f32 op " + width + "x" + between(200, 2000)));
  }
  problems.push_back(parse_entry("long-prime: c2c f32 op 100000007"));
  return problems;
}

std::string default_class(const SuiteEntry& entry) {
  const Case& problem = entry.problem;
  if (problem.extended) return entry.line.substr(0, entry.line.find(' '));
  if (problem.is_transpose()) return "transpose";
  if (problem.in.planar || problem.out.planar) return "planar";
  const auto& strides = problem.dimensions[0].strides;
  return strides[input] == 1 && strides[output] == 1 ? "packed" : "strided";
}

void keep_classes(const std::vector<std::string>& names, std::vector<SuiteEntry>& problems) {
  for (const std::string& name : names) {
    const auto named = [&](const SuiteEntry& problem) { return problem.class_name == name; };
    if (!any_of(problems, named)) {
      throw std::runtime_error("--class " + name + ": no problem has this class");
    }
  }
  const auto unwanted = [&](const SuiteEntry& problem) {
    return std::count(names.begin(), names.end(), problem.class_name) == 0;
  };
  erase_if(problems, unwanted);
}

void add_complex_twins(std::vector<SuiteEntry>& problems) {
  std::set<std::string> lines;
  for (const SuiteEntry& entry : problems) lines.insert(to_line(entry.problem));
  std::vector<SuiteEntry> twins;
  for (const SuiteEntry& entry : problems) {
    const std::optional<Case> twin = complex_twin(entry.problem);
    if (twin && lines.insert(to_line(*twin)).second)
      twins.push_back(entry_of(entry.class_name == "latency" ? "latency" : "twin", *twin));
  }
  append(problems, twins);
}

}  // namespace

std::optional<Case> complex_twin(const Case& real) {
  if (real.extended || !real.is_real_fft()) return std::nullopt;
  Case twin;
  twin.kind = real.is_r2c() ? wavefft_kind_complex_forward : wavefft_kind_complex_inverse;
  twin.format = real.format;
  twin.in_place = real.in_place;
  return reshaped(twin, real.lengths(), real.batch());
}

std::optional<Options> parse_options(int argc, char** argv) {
  Options options;
  options.threads = usable_processors();
  std::vector<size_t> lengths;
  std::vector<std::string> lines, suites, classes;
  std::string token;
  int random_count = 0;
  int large_count = 0;
  bool weather_model = false;
  uint32_t seed = std::random_device()();
  std::array<char, 64> version{};
  require_success(rocfft_get_version_string(version.data(), version.size()));

  CLI::App app("Times wavefft beside a copy and the platform's own library, and checks every result.");
  app.set_version_flag("--version", version.data());
  app.add_option("problems", lines, "Problems, such as 'c2c f32 op 4096 batch=1000', before any --suite");
  auto* length_flag = app.add_option("--length", lengths, "One problem: its lengths, slowest first")
                          ->expected(1, 3)
                          ->check(whole_number());
  app.add_option("--token", token, "One problem, as a rocfft-bench token")->excludes(length_flag);
  app.add_option("--suite", suites, "Files with one problem a line; - is standard input");
  app.add_option("--random", random_count, "This many 1-D lengths from 2 to 8192")
      ->check(CLI::Range(1, 100000));
  app.add_option("--random-large", large_count,
                 "This many large 1-D, 2-D and 3-D problems with smooth lengths")
      ->check(CLI::Range(1, 100000));
  app.add_flag("--weather-model", weather_model, "The 2,560 real transforms that a weather model plans");
  auto* seed_flag = app.add_option("--seed", seed, "Seed for the random problems (default: a fresh one)");
  app.add_option("--class", classes, "Only the problems of these classes")->delimiter(',');
  app.add_option("-N,--ntrial", options.trials, "Trials, of which the median counts (default: 11)")
      ->check(CLI::Range(1, 100000));
  app.add_option("--device", options.device, "GPU number")->check(whole_number());
  app.add_option("--threads", options.threads, "Threads for planning and for FFTW (default: all)")
      ->check(CLI::Range(1, 4096));
  app.add_flag("--no-peer", options.no_peer, "Leave the peer out, and check FFTs with known tones");
  app.add_flag("--fftw", options.fftw,
               "Also time FFTW on the CPU, and find the size from which wavefft is faster");
  app.add_flag("--twins", options.twins, "Also time each real FFT's complex twin, and compare the two");
  app.add_flag("--plan-times", options.plan_times,
               "Plan one problem at a time, and report how long each takes");
  app.add_flag(
         "--first-calls", options.first_calls,
         "Time planning and one run with empty caches; by default, of recordings, images and a long prime")
      ->excludes("--fftw", "--twins", "--plan-times");
  app.add_flag("--verbose,--print-plan", options.verbose, "Print each plan, except a transpose's");
  app.add_option("--csv", options.csv, "Also write CSV to this file; - writes it instead of the table");
  app.add_option("--mpi", options.mpi, "Share each problem among the ranks that mpirun starts")
      ->check(CLI::IsMember({"slabs", "transposed-slabs", "pencils", "transposed-pencils"}))
      ->excludes("--csv", "--fftw", "--twins", "--plan-times", "--first-calls");
  app.get_option("--csv")->excludes("--first-calls");
  ProblemFlags flags;
  CLI::App& group = *app.add_option_group("With --length");
  flags.add_to(group);
  for (CLI::Option* flag : group.get_options()) {
    if (flag != group.get_help_ptr()) flag->needs(length_flag);
  }

  try {
    app.parse(argc, argv);
  } catch (const CLI::Success& request) {
    app.exit(request);
    return std::nullopt;
  }

  std::vector<SuiteEntry>& problems = options.problems;
  if (!lengths.empty()) problems.push_back(entry_of("", flags.to_case(lengths)));
  if (!token.empty()) problems.push_back(entry_of("", parse_token(token)));
  const bool draws_first_calls = options.first_calls && problems.empty() && suites.empty() && lines.empty();
  const bool draws = random_count != 0 || large_count != 0 || draws_first_calls;
  if (*seed_flag && !draws)
    throw std::runtime_error("--seed needs --random, --random-large or --first-calls");
  if (draws) std::cerr << "Random problems from --seed " << seed << '\n';
  options.from_flags = suites.empty() && lines.empty() && !draws && !weather_model && !options.twins;
  append(problems, read_problems(suites, lines));
  if (draws_first_calls) problems = first_call_problems(seed);
  if (weather_model) append(problems, weather_model_problems());
  append(problems, draw_problems(random_count, seed));
  append(problems, draw_large_problems(large_count, seed));
  for (SuiteEntry& problem : problems) {
    if (problem.class_name.empty()) problem.class_name = default_class(problem);
  }
  if (!classes.empty()) keep_classes(classes, problems);
  if (options.twins) add_complex_twins(problems);
  if (problems.empty())
    throw std::runtime_error(
        "no problem to run: give some, or --length, --token, --random, or a --suite that lists some");
  return options;
}

}  // namespace wavefft::bench
