#include "bench/report.h"

#include <algorithm>
#include <iomanip>
#include <map>
#include <ostream>
#include <sstream>

#include "bench/token.h"
#include "cases/grammar.h"
#include "support/error.h"

namespace wavefft::bench {
namespace {

constexpr int csv_format = 1;
constexpr double mebibyte = 1 << 20;

using Row = std::vector<std::string>;

struct Line {
  const SuiteEntry* entry;
  const Result* result;
};

// The first `text_columns` and the last one are aligned left. A column with nothing measured is left out.
void print_aligned(std::ostream& out, const std::vector<Row>& rows, size_t text_columns) {
  std::vector<int> widths(rows[0].size());
  for (size_t column = 0; column < widths.size(); ++column) {
    const auto empty = [&](const Row& row) { return row[column].empty() || row[column] == "-"; };
    if (std::all_of(rows.begin() + 1, rows.end(), empty)) continue;
    for (const Row& row : rows)
      widths[column] = std::max(widths[column], static_cast<int>(row[column].size()));
  }
  out << '\n';
  for (const Row& row : rows) {
    std::ostringstream line;
    for (size_t column = 0; column < widths.size(); ++column) {
      const bool is_text = column < text_columns || column + 1 == widths.size();
      if (widths[column] != 0)
        line << (is_text ? std::left : std::right) << std::setw(widths[column]) << row[column] << "  ";
    }
    out << line.str().substr(0, line.str().find_last_not_of(' ') + 1) << '\n';
  }
}

std::string status_name(Status status) {
  constexpr std::array names{"NOT RUN", "ok", "MISMATCH", "FAILED", "SKIPPED"};
  return names.at(static_cast<size_t>(status));
}

std::string remark(const Result& result) {
  std::string note = result.note.str();
  if (result.status == Status::ok) return note;
  return status_name(result.status) + (note.empty() ? "" : ": " + note);
}

// The lines of each class, in order of first appearance.
std::vector<std::vector<Line>> by_class(const std::vector<Line>& lines) {
  std::vector<std::vector<Line>> classes;
  for (const Line& line : lines) {
    const auto same = [&](const auto& members) {
      return members[0].entry->class_name == line.entry->class_name;
    };
    const auto found = find_if(classes, same);
    (found == classes.end() ? classes.emplace_back() : *found).push_back(line);
  }
  return classes;
}

struct Statistics {
  double geometric_mean = NAN, least = NAN, most = NAN;
};

// Only results that passed count.
Statistics statistics(const std::vector<Line>& lines, double (Result::*figure)() const) {
  Statistics summary;
  double log_sum = 0;
  int count = 0;
  for (const Line& line : lines) {
    const double value = (line.result->*figure)();
    if (line.result->status != Status::ok || std::isnan(value)) continue;
    log_sum += std::log(value);
    summary = {std::exp(log_sum / ++count), std::fmin(summary.least, value), std::fmax(summary.most, value)};
  }
  return summary;
}

void print_problems(std::ostream& out, const std::vector<Line>& lines) {
  std::vector<Row> rows{{"class", "problem", "copy us", "us", "x copy", "peer us", "x copy", "speed-up",
                         "work MiB", "peer's", "plan ms", "peer's", "FFTW us", "resident", "transfers",
                         "error", ""}};
  for (const auto& [entry, result] : lines) {
    rows.push_back({entry->class_name, entry->line, fixed(result->copy_us, 1), fixed(result->wavefft_us, 1),
                    fixed(result->over_copy(), 2), fixed(result->peer_us, 1),
                    fixed(result->peer_over_copy(), 2), fixed(result->speedup(), 2),
                    fixed(result->work_bytes / mebibyte, 0), fixed(result->peer_work_bytes / mebibyte, 0),
                    fixed(result->plan_ms, 1), fixed(result->peer_plan_ms, 1), fixed(result->fftw_us, 1),
                    fixed(result->resident_us, 1), fixed(result->transfers_us, 1), scientific(result->error),
                    remark(*result)});
  }
  print_aligned(out, rows, 2);
}

void print_classes(std::ostream& out, const std::vector<Line>& lines) {
  std::vector<Row> rows{{"class", "passed", "x copy", "worst", "peer x copy", "speed-up", "worst", "peer"}};
  for (const std::vector<Line>& members : by_class(lines)) {
    const auto passed = std::count_if(members.begin(), members.end(),
                                      [](const Line& line) { return line.result->status == Status::ok; });
    std::string peer;
    for (const Line& line : members) peer = peer.empty() ? line.result->peer.str() : peer;
    const Statistics own = statistics(members, &Result::over_copy),
                     speedup = statistics(members, &Result::speedup);
    rows.push_back({members[0].entry->class_name,
                    std::to_string(passed) + "/" + std::to_string(members.size()),
                    fixed(own.geometric_mean, 3), fixed(own.most, 3),
                    fixed(statistics(members, &Result::peer_over_copy).geometric_mean, 3),
                    fixed(speedup.geometric_mean, 3), fixed(speedup.least, 3), peer});
  }
  out << "\nGeometric means:";
  print_aligned(out, rows, 1);
}

void print_twins(std::ostream& out, const std::vector<Line>& lines) {
  std::map<std::string, double> times;
  for (const auto& [entry, result] : lines) {
    if (result->status == Status::ok) times.emplace(to_line(entry->problem), result->wavefft_us);
  }
  std::vector<Row> rows{{"class", "problem", "x copy", "x complex", ""}};
  for (const auto& [entry, result] : lines) {
    const std::optional<Case> twin = complex_twin(entry->problem);
    if (!twin || result->status != Status::ok || times.count(to_line(*twin)) == 0) continue;
    rows.push_back({entry->class_name, entry->line, fixed(result->over_copy(), 2),
                    fixed(result->wavefft_us / times.at(to_line(*twin)), 2), ""});
  }
  if (rows.size() == 1) return;
  out << "\nReal transforms beside their complex twins:";
  print_aligned(out, rows, 2);
}

// The smallest problem such that wavefft beats FFTW on it and on every larger one.
std::string crossover(std::vector<Line> lines, double Result::*time) {
  const auto size = [](const Line& line) {
    return line.entry->problem.points() * line.entry->problem.batch();
  };
  std::sort(lines.begin(), lines.end(), [&](const Line& a, const Line& b) { return size(a) > size(b); });
  std::string from = "-";
  for (const Line& line : lines) {
    const Result& result = *line.result;
    if (result.status != Status::ok || std::isnan(result.fftw_us)) continue;
    if (result.*time >= result.fftw_us) return from == "-" ? "none" : from;
    from = std::to_string(size(line));
  }
  return from;
}

void print_crossovers(std::ostream& out, const std::vector<Line>& lines, int threads) {
  std::vector<Row> rows{{"class", "resident", "with transfers", ""}};
  for (const std::vector<Line>& members : by_class(lines)) {
    rows.push_back({members[0].entry->class_name, crossover(members, &Result::resident_us),
                    crossover(members, &Result::transfers_us), ""});
  }
  out << "\nPoints from which wavefft beats FFTW on up to " << threads << " threads:";
  print_aligned(out, rows, 1);
}

std::string csv_text(const std::string& text) { return concat(std::quoted(text, '"', '"')); }

}  // namespace

std::string fixed(double value, int decimals) {
  return std::isnan(value) ? "-" : concat(std::fixed, std::setprecision(decimals), value);
}

std::string scientific(double value) {
  return std::isnan(value) ? "-" : concat(std::scientific, std::setprecision(1), value);
}

std::string progress_line(const SuiteEntry& entry, const Result& result) {
  std::string line = entry.line + ": ";
  if (result.status != Status::ok) return line + remark(result);
  line += fixed(result.over_copy(), 2) + " x copy";
  if (std::isnan(result.peer_us)) return line;
  return line + ", " + result.peer.str() + " " + fixed(result.peer_over_copy(), 2);
}

void print_trials(std::ostream& out, const Case& problem, const std::vector<double>& times_us) {
  if (!problem.is_transpose()) out << "Token: " << to_token(problem) << '\n';
  out << "Execution gpu time:";
  for (const double time : times_us) out << ' ' << time / 1e3;
  out << " ms\n";
  if (problem.is_transpose()) return;
  const auto points = static_cast<double>(problem.points());
  const double operations =
      (problem.is_real_fft() ? 2.5 : 5) * static_cast<double>(problem.batch()) * points * std::log2(points);
  out << "Execution gflops: ";
  for (const double time : times_us) out << ' ' << operations / time / 1e3;
  out << '\n';
}

void print_tables(std::ostream& out, const Options& options, const Report& report) {
  if (options.from_flags && report.results[0].status == Status::skipped) {
    out << remark(report.results[0]) << '\n';
    return;
  }
  std::vector<Line> lines;
  lines.reserve(report.results.size());
  for (size_t i = 0; i < report.results.size(); ++i)
    lines.push_back({&options.problems[i], &report.results[i]});
  out << "Device: " << report.device << '\n';
  print_problems(out, lines);
  if (lines.size() > 1) print_classes(out, lines);
  if (options.twins) print_twins(out, lines);
  if (lines.size() > 1 && options.fftw) print_crossovers(out, lines, options.threads);
}

void print_csv(std::ostream& out, const Options& options, const Report& report) {
  out << "format,device,class,problem,kind,precision,lengths,batch,status,peer,copy_us,wavefft_us,peer_us,"
         "work_bytes,peer_work_bytes,plan_ms,peer_plan_ms,fftw_us,resident_us,transfers_us,error,note\n";
  for (size_t i = 0; i < report.results.size(); ++i) {
    const auto& [class_name, problem, line] = options.problems[i];
    const Result& result = report.results[i];
    std::string kind, precision;
    std::istringstream(line) >> kind >> precision;
    const std::string lengths = client::grammar::join(problem.lengths(), "x");
    out << csv_format << ',' << csv_text(report.device) << ',' << csv_text(class_name) << ','
        << csv_text(line) << ',' << kind << ',' << precision << ',' << lengths << ',' << problem.batch()
        << ',' << status_name(result.status) << ',' << result.peer.str();
    for (const std::string& cell :
         {fixed(result.copy_us, 2), fixed(result.wavefft_us, 2), fixed(result.peer_us, 2),
          fixed(result.work_bytes, 0), fixed(result.peer_work_bytes, 0), fixed(result.plan_ms, 2),
          fixed(result.peer_plan_ms, 2), fixed(result.fftw_us, 2), fixed(result.resident_us, 2),
          fixed(result.transfers_us, 2), scientific(result.error)}) {
      out << ',' << (cell == "-" ? "" : cell);
    }
    out << ',' << csv_text(result.note.str()) << '\n';
  }
}

}  // namespace wavefft::bench
