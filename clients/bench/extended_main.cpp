// Times the problems of wavefft.h beside a device copy, and beside what a program would do without them.
#include <CLI/CLI.hpp>
#include <iomanip>
#include <iostream>
#include <numeric>
#include <optional>

#include "bench/contender.h"
#include "common/extended.h"
#include "common/files.h"
#include "common/processes.h"

namespace wavefft::bench {
namespace {

using namespace client;

constexpr int trials = 15;

double median_us(const Action& action) { return median(time_on_device({action}, trials)); }

size_t kept_bytes(const Extended& problem, Role role) {
  size_t bytes = problem.element_bytes(role) * problem.planes(role);
  for (const Dimension& dimension : problem.dimensions) {
    const size_t kept = dimension.windows.at(role).first + dimension.windows.at(role).last;
    bytes *= kept != 0 ? kept : problem.extent(dimension, role);
  }
  return bytes;
}

double copy_us(size_t bytes) {
  const buffer<char> from(bytes), to(bytes);
  return median_us([&] { enqueue_copy(to.data(), from.data(), bytes); });
}

// A problem with its buffers, full of random numbers.
class Instance {
 public:
  explicit Instance(Extended problem)
      : problem_(std::move(problem)), plan_(describe(problem_)), work_(plan_.work_bytes()) {
    for (const Role role : {input, output, spectrum}) {
      if (role == output && problem_.in_place) {
        starts_[output] = starts_[input];
        continue;
      }
      const auto [lowest, end] = problem_.reach(role);
      for (size_t plane = 0; plane < problem_.planes(role); ++plane) {
        char* const memory = memory_.emplace_back(end - lowest).data();
        starts_.at(role).at(plane) = memory - lowest;
        fill({{memory},
              precision(),
              false,
              {(end - lowest) / static_cast<int64_t>(problem_.scalar_bytes()), 1, 1, 1},
              {1}},
             {});
      }
    }
    info_.set_work_buffer(work_.data(), work_.size()).set_spectrum(starts_[spectrum][0]);
  }

  void run() const {
    plan_.execute({starts_[input][0], starts_[input][1]}, {starts_[output][0], starts_[output][1]}, info_);
  }
  [[nodiscard]] const wavefft::plan& planned() const { return plan_; }

  [[nodiscard]] rocfft_precision precision() const {
    return problem_.scalar_bytes() == 8   ? rocfft_precision_double
           : problem_.scalar_bytes() == 4 ? rocfft_precision_single
                                          : rocfft_precision_half;
  }

  // For a problem of up to four dimensions and no windows.
  [[nodiscard]] DeviceArray array(Role role) const {
    DeviceArray view{starts_.at(role), precision(), !problem_.is_real(role)};
    for (size_t i = 0; i < problem_.dimensions.size(); ++i) {
      view.lengths.at(i) = static_cast<int64_t>(problem_.extent(problem_.dimensions[i], role));
      view.strides.at(i) = problem_.dimensions[i].strides.at(role);
    }
    return view;
  }

 private:
  Extended problem_;
  wavefft::plan plan_;
  buffer<char> work_;
  std::vector<buffer<char>> memory_;
  std::array<std::array<void*, 2>, 3> starts_{};
  execution_info info_;
};

struct Rival {
  std::string name;
  double us = 0;
};

void require_close(const DeviceArray& actual, const DeviceArray& expected, double bound) {
  const double error = compare(actual, expected).relative_l2();
  if (!(error <= bound)) throw std::runtime_error("the relative error is " + std::to_string(error));
}

void check_copy(const Instance& instance) {
  DeviceArray result = instance.array(output);
  result.is_complex &= instance.array(input).is_complex;
  if (result.is_complex != instance.array(output).is_complex && result.planes[1] == nullptr) {
    for (int64_t& stride : result.strides) stride *= 2;
  }
  fill(instance.array(input), {});
  instance.run();
  if (count_differences(result, {}) != 0) throw std::runtime_error("the result is wrong");
}

// The forward transform of a packed convolution whose batch shares its spectrum, if the problem is one.
std::optional<Transform> forward_part(const Extended& problem) {
  const bool real = problem.kind == wavefft_kind_real_convolution;
  if ((!real && problem.kind != wavefft_kind_complex_convolution) || problem.format < Format::f32)
    return std::nullopt;
  Transform forward;
  forward.operation = real ? Operation::r2c : Operation::c2c;
  forward.precision = problem.format == Format::f64 ? rocfft_precision_double : rocfft_precision_single;
  std::string plain = std::string(real ? "real-" : "") +
                      (problem.format == Format::f64 ? "convolve f64 op" : "convolve f32 op");
  for (const Dimension& dimension : problem.dimensions) {
    if (dimension.is_loop) {
      forward.batch = dimension.length;
    } else {
      forward.lengths.push_back(dimension.length);
      plain += " " + std::to_string(dimension.length);
    }
  }
  if (forward.batch > 1) plain += " loop:" + std::to_string(forward.batch);
  if (forward.lengths.size() > 3 || to_line(parse_extended(plain)) != to_line(problem)) return std::nullopt;
  return forward;
}

// The platform's library in three steps, whose result must match.
Rival three_steps(const Transform& forward, const Instance& instance) {
  Transform inverse = forward;
  inverse.operation = forward.is_real_fft() ? Operation::c2r : Operation::c2c_inverse;
  const auto there = plan_peer(forward, 1), back = plan_peer(inverse, 1);
  const Array samples = input_array(forward), frequencies = output_array(forward);
  const buffer<char> between(frequencies.bytes() + 16), result(samples.bytes()),
      work(std::max(there->work_bytes(), back->work_bytes()));
  const auto bind = [&](Contender& step, void* from, void* to) {
    return step.bind({{from},
                      {to},
                      device_array(input_array(step.transform()), {from}),
                      device_array(output_array(step.transform()), {to}),
                      work.data()});
  };
  const Action first = bind(*there, instance.array(input).planes[0], between.data());
  const Action last = bind(*back, between.data(), result.data());
  const double us = median_us([&] {
    first();
    multiply(device_array(frequencies, {between.data()}), instance.array(spectrum).planes[0]);
    last();
  });
  DeviceArray ours = device_array(samples, instance.array(output).planes);
  require_close(ours, device_array(samples, {result.data()}),
                forward.precision == rocfft_precision_double ? 1e-14 : 5e-6);
  return {there->name() + " in three steps", us};
}

std::optional<Extended> full_grid(Extended problem) {
  bool has_window = false;
  for (Dimension& dimension : problem.dimensions) {
    for (Kept& window : dimension.windows) has_window |= window.first + window.last != 0;
    dimension.windows = {};
  }
  std::vector<size_t> order(problem.dimensions.size());
  std::iota(order.begin(), order.end(), 0);
  for (const Role side : {input, output}) pack(problem, side, order);
  return has_window ? std::optional(problem) : std::nullopt;
}

void measure(const std::string& line, bool print_plan) {
  const Extended problem = parse_extended(line);
  const Instance instance(problem);
  if (print_plan) wavefft::check(rocfft_plan_get_print(instance.planned().get()));
  const auto forward = forward_part(problem);
  // With another spectrum, libraries may differ in what a real inverse makes of it.
  if (forward && forward->is_real_fft()) {
    Transform one = *forward;
    one.batch = 1;
    one.operation = Operation::c2r;
    fill(device_array(input_array(one), instance.array(spectrum).planes), random_input(one));
  }
  const double us = median_us([&] { instance.run(); });
  if (problem.kind == wavefft_kind_copy && problem.dimensions.size() <= 4 && problem.format != Format::bf16)
    check_copy(instance);

  Rival rival;
  if (forward) rival = three_steps(*forward, instance);
  if (const auto full = full_grid(problem)) {
    const Instance whole(*full);
    rival = {"the full grid", median_us([&] { whole.run(); })};
  }
  const double floor = copy_us((kept_bytes(problem, input) + kept_bytes(problem, output)) / 2);
  std::cout << std::fixed << std::setprecision(1) << std::setw(9) << us << " us " << std::setprecision(2)
            << std::setw(6) << us / floor << " copies " << std::setw(7)
            << static_cast<double>(instance.planned().work_bytes()) / (1 << 20) << " MiB work  " << line;
  if (rival.us != 0) std::cout << "  (" << rival.us / us << " times as fast as " << rival.name << ")";
  std::cout << std::endl;
}

int run(int argc, char** argv) {
  std::vector<std::string> lines, suites;
  bool print_plans = false;
  CLI::App app("Times the problems of wavefft.h.");
  app.add_option("problems", lines, "Problems, such as 'r2r f32 op dct2:1024 loop:4096'");
  app.add_option("--suite", suites, "A file of problems")->check(CLI::ExistingFile)->allow_extra_args(false);
  app.add_flag("--print-plan", print_plans, "Print each plan");
  CLI11_PARSE(app, argc, argv);
  for (const std::string& path : suites) {
    for (const std::string& line : read_lines(path)) lines.push_back(line);
  }
  if (lines.empty()) throw std::runtime_error("no problems were given");
  int status = 0;
  for (const std::string& line : lines) {
    try {
      measure(line, print_plans);
    } catch (const std::exception& error) {
      std::cout << "FAILED: " << line << ": " << error.what() << std::endl;
      status = 1;
    }
  }
  flush_standard_output();
  return status;
}

}  // namespace
}  // namespace wavefft::bench

int main(int argc, char** argv) {
  wavefft::client::turn_off_compilers_cache();
  try {
    return wavefft::bench::run(argc, argv);
  } catch (const std::exception& error) {
    std::cerr << "wavefft-bench-extended: " << error.what() << '\n';
    return 2;
  }
}
