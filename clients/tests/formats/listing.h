// Lists of problems and their schedules, a line each: "problem => launches".
#pragma once

#include "common/problem_of.h"
#include "plan/schedule.h"
#include "support/digest.h"

namespace wavefft::test {

inline constexpr std::string_view arrow = " => ";

inline std::string data_path(const std::string& name) { return SOURCE_DIR "/clients/tests/formats/" + name; }

inline std::vector<std::string> lines_in(const std::string& name) {
  return client::read_lines(data_path(name));
}

inline std::string problem_in(const std::string& line) { return line.substr(0, line.find(arrow)); }

inline Problem problem_of(const std::string& text) {
  return client::is_extended(text) ? client::problem_of(client::parse_extended(text))
                                   : client::problem_of(client::parse_transform(text));
}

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
