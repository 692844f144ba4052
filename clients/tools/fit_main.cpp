// wavefft-fit: fits the cost model's weights to the tuner's timings. See docs/internals/tuning.md.

#include <cminpack.h>

#include <CLI/CLI.hpp>
#include <boost/algorithm/string.hpp>
#include <boost/tokenizer.hpp>
#include <cmath>
#include <fstream>
#include <iomanip>
#include <iostream>
#include <map>
#include <numeric>

#include "cases/grammar.h"
#include "cases/problem_of.h"
#include "common/files.h"
#include "planner/job.h"
#include "planner/planner.h"
#include "support/lines.h"
#include "support/thread_pool.h"

namespace {

using namespace wavefft;

struct NamedWeight {
  const char* name;
  double Weights::*member;
};

// The build lists them from target/weights.h.
constexpr NamedWeight named_weights[] = {
#include "named_weights.inc"
};

// All of them, if none is named.
std::vector<NamedWeight> weights_named(const std::vector<std::string>& names) {
  std::vector<NamedWeight> found(std::begin(named_weights), std::end(named_weights));
  for (const std::string& name : names) {
    require(any_of(found, [&](NamedWeight weight) { return name == weight.name; }), Fault::argument,
            "there is no weight '", name, "'");
  }
  erase_if(found, [&](NamedWeight weight) {
    return !names.empty() && std::find(names.begin(), names.end(), weight.name) == names.end();
  });
  return found;
}

// The timings of one pass's shapes, or of one problem's plans.
struct Contest {
  std::vector<std::string> shapes;
  std::vector<Choices> choices;  // empty in format 1
  std::vector<double> us;
  std::vector<CostFunction> costs;
  double copy_us = 0;
};
// The problem, the task, the architecture if it is given, and the card.
using ContestName = std::array<std::string, 4>;
using Contests = std::map<ContestName, Contest>;

std::vector<std::string> fields_of(const std::string& line, char separator) {
  const boost::tokenizer fields(line, boost::escaped_list_separator('\0', separator, '"'));
  return mapped(std::vector(fields.begin(), fields.end()),
                [](auto& field) { return boost::trim_copy(field); });
}

Choices parsed_choices(const std::string& text) {
  Choices choices;
  std::istringstream words(text);
  for (std::string word; words >> word;)
    choices[word.substr(0, word.find('='))] = word.substr(word.find('=') + 1);
  return choices;
}

// Leaves out the kernels that were wrong or that spilled, which the model does not describe.
void read_timings(const std::string& path, Contests& contests) {
  std::ifstream file(path);
  const std::vector<TextLine> lines = lines_of(file, path);
  const size_t first_end = lines.empty() ? std::string::npos : lines[0].text.find_first_of(",;\t");
  require(first_end != std::string::npos, Fault::argument, path,
          " must start with the header of wavefft-tune's CSV");
  const char separator = lines[0].text[first_end];
  const std::vector<std::string> header = fields_of(boost::to_lower_copy(lines[0].text), separator);
  for (const TextLine& line : lines) {
    const std::vector<std::string> row = fields_of(line.text, separator);
    if (line.text == lines[0].text || boost::join(row, "").empty()) continue;
    const std::string place = concat(path, ":", line.number, ": ");
    const auto text = [&](const char* name) {
      const size_t column = std::find(header.begin(), header.end(), name) - header.begin();
      require(column < std::min(header.size(), row.size()), Fault::argument, place, "there is no column '",
              name, "'");
      return row[column];
    };
    const auto number = [&](const char* name) {
      return client::grammar::parse_number<double>(place + name, text(name));
    };
    const bool has_choices = number("format") == 2;
    require(has_choices || number("format") == 1, Fault::argument, place, "only formats 1 and 2 are known");
    const double us = number("us");
    require(us > 0 && std::isfinite(us), Fault::argument, place, "the time must be positive");
    if (number("right") != 1 || number("private_bytes") != 0) continue;
    Contest& contest =
        contests[{text("problem"), text("task"), has_choices ? text("architecture") : "", text("device")}];
    contest.copy_us = number("copy_us");
    if (has_choices) contest.choices.push_back(parsed_choices(text("choices")));
    contest.shapes.push_back(text("shape"));
    contest.us.push_back(us);
  }
}

// Of each card's memory, relative to the fastest card's, as their quickest copies beyond any cache show it.
std::map<std::string, double> memory_speeds(const Contests& contests) {
  std::map<std::string, double> speeds;
  double fastest = 0;
  for (const auto& [name, contest] : contests) {
    const auto bytes = static_cast<double>(job_of(client::problem_of(name.front())).bytes_moved());
    double& speed = speeds[name.back()];
    if (bytes > 512 * mebibyte) speed = std::max(speed, bytes / std::max(1.0, contest.copy_us));
    fastest = std::max(fastest, speed);
  }
  for (auto& [card, speed] : speeds) speed = speed == 0 ? 1 : speed / fastest;
  return speeds;
}

// Timings within another architecture's limits are still of this GPU, and so of its fetches.
void find_costs(const ContestName& name, Contest& contest, const Traits& real) {
  const auto& [line, task, architecture, card] = name;
  Traits traits =
      architecture.empty() || architecture == real.architecture ? real : borrowed_traits(architecture, real);
  traits.fetch_bytes = real.fetch_bytes;
  const Problem problem = client::problem_of(line);
  contest.costs =
      contest.choices.empty()
          ? variant_costs(problem, traits, task, contest.shapes)
          : mapped(contest.choices, [&](const Choices& one) { return schedule_cost(problem, traits, one); });
}

// Least squares in log time. The unknowns are the logarithms of the weights' factors, so weights stay
// positive.
class Fit {
 public:
  Fit(const Contests& contests, Traits traits, std::vector<NamedWeight> free, double stiffness)
      : start_(std::move(traits)), free_(std::move(free)), stiffness_(stiffness) {
    for (const auto& [name, contest] : contests) {
      for (size_t i = 0; i < contest.us.size(); ++i) {
        if (contest.costs[i]) samples_.push_back({&contest, &contest.costs[i], contest.us[i]});
      }
    }
    require(!samples_.empty(), Fault::argument, "no timing is of a pass that is planned for ",
            start_.architecture);
    const std::vector<double> errors = log_errors(start_);
    log_rate_ = std::accumulate(errors.begin(), errors.end(), 0.0) / static_cast<double>(size());
  }

  [[nodiscard]] size_t size() const { return samples_.size(); }

  [[nodiscard]] Traits solve() {
    const auto weight_count = static_cast<int>(free_.size());
    const int rows = static_cast<int>(size()) + weight_count;
    std::vector<double> unknowns(weight_count), residuals(rows), work(size_t{1} * rows * (weight_count + 6));
    std::vector<int> pivots(weight_count);
    const auto evaluate = [](void* fit, int /*rows*/, int /*count*/, const double* at, double* out,
                             int /*flag*/) {
      static_cast<const Fit*>(fit)->residuals(at, out);
      return 0;
    };
    constexpr double tolerance = 1e-3;
    const int outcome = lmdif1(evaluate, this, rows, weight_count, unknowns.data(), residuals.data(),
                               tolerance, pivots.data(), work.data(), static_cast<int>(work.size()));
    require(outcome >= 1 && outcome <= 4, Fault::failure, "the fit did not converge");
    return traits_at(unknowns.data());
  }

  // How far off the model is, and how much slower the shape that it prefers is than the best one timed.
  [[nodiscard]] std::string quality(const Traits& traits) const {
    const std::vector<double> errors = log_errors(traits);
    double squares = 0, log_loss = 0;
    std::map<const Contest*, std::pair<double, double>> preferred;  // its estimate, and its time
    for (size_t i = 0; i < size(); ++i) {
      squares += errors[i] * errors[i];
      const std::pair shape{std::exp(errors[i]) * samples_[i].us, samples_[i].us};
      auto& best = preferred.emplace(samples_[i].contest, shape).first->second;
      if (shape.first < best.first) best = shape;
    }
    for (const auto& [contest, shape] : preferred)
      log_loss += std::log(shape.second / *std::min_element(contest->us.begin(), contest->us.end()));
    std::ostringstream text;
    text << std::fixed << std::setprecision(1) << "off by "
         << 100 * std::sqrt(squares / static_cast<double>(size())) << "%, and their choices lose "
         << 100 * std::expm1(log_loss / static_cast<double>(preferred.size())) << "%";
    return text.str();
  }

 private:
  struct Sample {
    const Contest* contest;
    const CostFunction* cost;
    double us;
  };

  [[nodiscard]] Traits traits_at(const double* unknowns) const {
    Traits traits = start_;
    for (size_t i = 0; i < free_.size(); ++i) traits.weights.*free_[i].member *= std::exp(unknowns[i]);
    // A launch's own time cannot be told from large problems alone.
    if (all_of(samples_, [](const Sample& sample) { return sample.us > 50; }))
      traits.weights.launch = start_.weights.launch;
    return traits;
  }

  [[nodiscard]] std::vector<double> log_errors(const Traits& traits) const {
    std::vector<double> errors(size());
    for_each_on_threads(size(), [&](size_t i) {
      errors[i] = std::log((*samples_[i].cost)(traits.weights) / samples_[i].us) - log_rate_;
    });
    return errors;
  }

  // The last rows hold each weight to its old value, so that one which the timings say little about stays
  // there.
  void residuals(const double* unknowns, double* out) const {
    const std::vector<double> errors = log_errors(traits_at(unknowns));
    // An error that a whole contest shares changes no choice in it, so most of that is forgiven.
    constexpr double forgiven = 0.7;
    for (size_t first = 0, end = 0; first < size(); first = end) {
      double sum = 0;
      for (; end < size() && samples_[end].contest == samples_[first].contest; ++end) sum += errors[end];
      for (size_t i = first; i < end; ++i)
        *out++ = errors[i] - forgiven * sum / static_cast<double>(end - first);
    }
    for (size_t i = 0; i < free_.size(); ++i) out[i] = stiffness_ * unknowns[i];
  }

  Traits start_;
  std::vector<NamedWeight> free_;
  double stiffness_;
  // Costs are in clocks and only ever compared, so the clock's rate is whatever suits the present weights.
  // Were it free, all weights could drift together, away from those that the timings say nothing about.
  double log_rate_ = 0;
  std::vector<Sample> samples_;
};

}  // namespace

int main(int argc, char** argv) try {
  std::vector<std::string> paths, only;
  std::string architecture;
  double stiffness = 0.15;
  int units = 0, cache_mib = 0;
  CLI::App app{"Fits the cost model to wavefft-tune's timings, and prints lines for the architecture's file"};
  app.add_option("timings", paths, "CSV files of wavefft-tune")->required()->check(CLI::ExistingFile);
  app.add_option("--arch", architecture, "The architecture that was timed, such as gfx942")->required();
  app.add_option("--units", units, "The compute units of the card, if --arch has several sizes")
      ->check(CLI::Range(1, 100000));
  app.add_option("--l2-mib", cache_mib, "Likewise the fastest card's L2 cache, on NVIDIA: 60 for an H200")
      ->check(CLI::Range(1, 100000));
  app.add_option("--only", only, "The weights to fit, with commas between them; the default is all")
      ->delimiter(',')
      ->allow_extra_args(false);
  app.add_option("--stiffness", stiffness, "How firmly each weight is held to its present value")
      ->check(CLI::Range(1e-3, 1e3))
      ->capture_default_str();
  CLI11_PARSE(app, argc, argv);
  std::optional<Traits> traits = known_traits(architecture);
  require(traits.has_value(), Fault::argument, "there is no file for the architecture '", architecture, "'");
  if (units != 0) traits->compute_units = units;

  const std::vector<NamedWeight> free = weights_named(only);

  Contests contests;
  for (const std::string& path : paths) read_timings(path, contests);
  size_t timings = 0;
  const std::map<std::string, double> speeds = memory_speeds(contests);
  Traits fastest = *traits;
  if (cache_mib != 0) set_last_cache(fastest, cache_mib * mebibyte);
  for (auto& [name, contest] : contests) {
    const double speed = speeds.at(name.back());
    Traits card = speed == 1 ? fastest : *traits;
    card.memory_share = speed * fastest.memory_share;
    find_costs(name, contest, card);
    timings += contest.us.size();
  }
  Fit fit(contests, *traits, free, stiffness);
  std::cerr << fit.size() << " of " << timings << " timings are of passes that are still planned.\n"
            << "The present weights are " << fit.quality(*traits) << ".\n";
  const Traits fitted = fit.solve();
  std::cerr << "The fitted weights are " << fit.quality(fitted) << ".\n";
  for (const auto& [name, member] : free)
    std::cout << "  traits.weights." << name << " = " << std::setprecision(4) << fitted.weights.*member
              << ";\n";
  client::flush_standard_output();
  return 0;
} catch (const std::exception& error) {
  std::cerr << "wavefft-fit: " << error.what() << '\n';
  return 2;
}
