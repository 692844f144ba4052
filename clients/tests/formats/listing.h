// Lists of problems and their schedules, a line each: "problem => launches".
#pragma once

#include <fstream>

#include "cases/problem_of.h"
#include "plan/schedule.h"
#include "support/digest.h"
#include "support/lines.h"

namespace wavefft::test {

using client::problem_of;

inline constexpr std::string_view arrow = " => ";

inline std::string data_path(const std::string& name) { return SOURCE_DIR "/clients/tests/formats/" + name; }

inline std::vector<std::string> lines_in(const std::string& name) {
  std::ifstream file(data_path(name));
  std::vector<std::string> lines;
  for (TextLine& line : lines_of(file, name)) lines.push_back(std::move(line.text));
  return lines;
}

inline std::string problem_in(const std::string& line) { return line.substr(0, line.find(arrow)); }

// A digest stands for all but the first few launches.
inline std::string listing(const std::string& problem, const Schedule& schedule) {
  constexpr size_t shown = 4;
  std::string line = concat(problem, arrow, schedule.work_bytes, " bytes"), rest;
  for (size_t i = 0; i < schedule.launches.size(); ++i) {
    const Launch& launch = schedule.launches[i];
    (i < shown ? line : rest) += concat("; ", launch.task, ' ', launch.shape, ' ', launch.groups);
  }
  return rest.empty() ? line
                      : concat(line, "; ", schedule.launches.size() - shown, " more, ", digest_text(rest));
}

}  // namespace wavefft::test
