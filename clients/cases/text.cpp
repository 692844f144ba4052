#include "cases/text.h"

#include <cmath>
#include <fstream>
#include <iostream>
#include <iterator>

#include "cases/grammar.h"
#include "support/lines.h"

namespace wavefft::client {
namespace grammar {

void refuse(const std::string& what, const std::string& text, const std::string& expected) {
  throw std::runtime_error(what + " \"" + text + "\": expected " + expected);
}

Words split(const std::string& text, char separator) {
  Words parts;
  std::istringstream stream(text + separator);
  for (std::string part; std::getline(stream, part, separator);) parts.push_back(part);
  return parts;
}

bool read_shared_option(const std::string& word, Case& problem) {
  if (word == "iplanar" || word == "oplanar") {
    (word[0] == 'i' ? problem.in : problem.out).planar = true;
  } else if (word == "misalign") {
    problem.misalign = true;
  } else if (word.rfind("scale=", 0) == 0) {
    const std::string value = word.substr(word.find('=') + 1);
    problem.scale = parse_number<double>("scale", value);
    if (!std::isfinite(problem.scale)) refuse("scale", value, "a finite number");
  } else {
    return false;
  }
  return true;
}

}  // namespace grammar

using namespace grammar;

SuiteEntry parse_entry(const std::string& line) {
  std::istringstream text(line.substr(0, line.find('#')));
  Words words{std::istream_iterator<std::string>(text), {}};
  std::string label;
  if (!words.empty() && words[0].size() > 1 && words[0].back() == ':') {
    label = words[0].substr(0, words[0].size() - 1);
    words.erase(words.begin());
  }
  if (!words.empty() && words[0] == "rocfft-bench") {
    const Case logged = parse_command(words);
    return {label, logged, to_line(logged)};
  }
  const auto is_among = [&](size_t word, const auto& names) {
    return word < words.size() && std::count(names.begin(), names.end(), words[word]) != 0;
  };
  const bool is_packed = label.empty() && (is_among(1, rocfft_kinds) || is_among(2, formats));
  if (is_packed ? words.size() != 5 : words.size() < 4) {
    refuse("problem", join(words, " "),
           "[CLASS:] KIND PRECISION ip|op LENGTHS [OPTION...] or CLASS KIND PRECISION LENGTHS BATCH");
  }
  // An extended case keeps its own words, since to_line() would spell out every stride.
  if (!is_packed && is_among(0, extended_kinds)) return {label, parse_extended(words), join(words, " ")};
  if (!is_packed && !is_among(0, rocfft_kinds))
    refuse("kind", words[0], "one of " + join(rocfft_kinds, ", ") + ", " + join(extended_kinds, ", "));
  const Case problem = is_packed ? parse_packed(words) : parse_rocfft(words);
  return {is_packed ? words[0] : label, problem, to_line(problem)};
}

std::string to_line(const Case& problem) {
  const size_t kind = problem.is_transpose() && !problem.in.real ? problem.kind + 1 : size_t{problem.kind};
  std::string line = concat(problem.extended ? extended_kinds.at(kind) : rocfft_kinds.at(kind), ' ',
                            formats.at(static_cast<size_t>(problem.format)), problem.in_place ? " ip" : " op",
                            problem.extended ? extended_details(problem) : rocfft_details(problem));
  if (problem.scale != 1) {
    std::array<char, 32> shortest{};
    std::to_chars(shortest.data(), shortest.data() + shortest.size(), problem.scale);
    line += concat(" scale=", shortest.data());
  }
  return problem.misalign ? line + " misalign" : line;
}

std::vector<SuiteEntry> read_suite(std::istream& text, const std::string& name) {
  std::vector<SuiteEntry> entries;
  for (const auto& [number, line] : lines_of(text, name)) {
    try {
      entries.push_back(parse_entry(line));
    } catch (const std::runtime_error& error) {
      throw std::runtime_error(concat(name, ':', number, ": ", error.what()));
    }
  }
  return entries;
}

std::vector<SuiteEntry> read_problems(const std::vector<std::string>& suite_paths,
                                      const std::vector<std::string>& lines) {
  std::vector<SuiteEntry> entries;
  for (const std::string& path : suite_paths) {
    std::ifstream file(path);
    if (path != "-" && !file) throw std::runtime_error("cannot open the suite file " + path);
    append(entries, path == "-" ? read_suite(std::cin, "standard input") : read_suite(file, path));
  }
  append(entries, mapped(lines, parse_entry));
  return entries;
}

}  // namespace wavefft::client
