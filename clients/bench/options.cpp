#include "bench/options.h"

#include <CLI/CLI.hpp>
#include <algorithm>
#include <cmath>
#include <iostream>
#include <random>

#include "bench/token.h"
#include "common/status.h"
#include "support/numbers.h"
#include "support/thread_pool.h"

namespace wavefft::bench {
namespace {

using namespace client;

// Unsigned options would otherwise take -1 as 2^64 - 1.
const auto& whole_number() {
  static const auto check = CLI::Range(int64_t{0}, INT64_MAX).description("");
  return check;
}

// The flags of one side. Strides are slowest first.
struct SideFlags {
  int type = rocfft_array_type_unset;
  std::vector<size_t> strides, offsets{0};
  size_t distance = 0;

  void add_to(CLI::App& group, const std::string& prefix, const std::string& side) {
    group
        .add_option(prefix + "type", type,
                    side + " array type: 0 interleaved, 1 planar, 2 real, 3 Hermitian, 4 Hermitian planar")
        ->check(CLI::Range(0, 5));
    group.add_option(prefix + "stride", strides, side + " strides, slowest first")
        ->expected(1, 3)
        ->check(whole_number());
    group.add_option(prefix + "dist", distance, side + " distance between batch entries")
        ->check(whole_number());
    group.add_option(prefix + "offset", offsets, side + " offset; two if planar")
        ->expected(1, 2)
        ->check(whole_number());
  }

  [[nodiscard]] Layout layout() const {
    const bool planar =
        type == rocfft_array_type_complex_planar || type == rocfft_array_type_hermitian_planar;
    return {
        {strides.rbegin(), strides.rend()}, distance, {offsets.front(), planar ? offsets.back() : 0}, planar};
  }

  void check_type(const std::string& flag, rocfft_array_type needed) const {
    if (type == rocfft_array_type_unset || type == needed) return;
    throw std::runtime_error(flag + " " + std::to_string(type) + " does not suit this transform; " +
                             std::to_string(needed) + " would");
  }
};

struct ProblemFlags {
  Case given;
  size_t batch = 1;
  int type = 0;
  std::string transpose, precision = "single";
  bool is_double = false, out_of_place = false;
  SideFlags in, out;

  void add_to(CLI::App& group) {
    group.add_option("-b,--batchSize", batch, "Batch size")->check(whole_number());
    auto* type_flag = group
                          .add_option("-t,--transformType", type,
                                      "0 complex forward, 1 complex inverse, 2 real forward, 3 real inverse")
                          ->check(CLI::Range(0, 3));
    group.add_option("--transpose", transpose, "Transpose ROWS x COLUMNS out of place, instead of an FFT")
        ->check(CLI::IsMember({"real", "complex"}))
        ->excludes(type_flag);
    auto* precision_flag =
        group.add_option("--precision", precision)->check(CLI::IsMember({"single", "double", "half"}));
    group.add_flag("--double", is_double, "The same as --precision double")->excludes(precision_flag);
    group.add_flag("-o,--notInPlace", out_of_place, "Out of place");
    in.add_to(group, "--i", "Input");
    out.add_to(group, "--o", "Output");
    group.add_option("--scalefactor", given.scale, "Multiplies the output");
    group.add_flag("--misalign", given.misalign, "Start the buffers one scalar past a 16-byte boundary");
  }

  [[nodiscard]] Case to_case(const std::vector<size_t>& lengths) const {
    Case problem = given;
    problem.kind = transpose.empty() ? static_cast<wavefft_kind>(type) : wavefft_kind_copy;
    problem.format = is_double || precision == "double" ? Format::f64
                     : precision == "half"              ? Format::f16
                                                        : Format::f32;
    problem.in_place = !out_of_place && transpose.empty();
    problem.in = in.layout();
    problem.out = out.layout();
    problem.in.real = problem.out.real = transpose == "real";
    problem = reshaped(problem, {lengths.rbegin(), lengths.rend()}, batch);
    in.check_type("--itype", problem.array_type(input));
    out.check_type("--otype", problem.array_type(output));
    return problem;
  }
};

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

}  // namespace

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
  app.add_flag("--plan-times", options.plan_times,
               "Plan one problem at a time, and report how long each takes");
  app.add_flag("--verbose,--print-plan", options.verbose, "Print each plan, except a transpose's");
  app.add_option("--csv", options.csv, "Also write CSV to this file; - writes it instead of the table");
  app.add_option("--mpi", options.mpi, "Share each problem among the ranks that mpirun starts")
      ->check(CLI::IsMember({"slabs", "transposed-slabs", "pencils", "transposed-pencils"}))
      ->excludes("--csv", "--fftw", "--plan-times");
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
  const bool draws = random_count != 0 || large_count != 0;
  if (*seed_flag && !draws) throw std::runtime_error("--seed needs --random or --random-large");
  if (draws) std::cerr << "Random problems from --seed " << seed << '\n';
  options.from_flags = suites.empty() && lines.empty() && !draws && !weather_model;
  append(problems, read_problems(suites, lines));
  if (weather_model) append(problems, weather_model_problems());
  append(problems, draw_problems(random_count, seed));
  append(problems, draw_large_problems(large_count, seed));
  for (SuiteEntry& problem : problems) {
    if (problem.class_name.empty()) problem.class_name = default_class(problem);
  }
  if (!classes.empty()) keep_classes(classes, problems);
  if (problems.empty())
    throw std::runtime_error(
        "no problem to run: give some, or --length, --token, --random, or a --suite that lists some");
  return options;
}

}  // namespace wavefft::bench
