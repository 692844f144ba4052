// Cases as lines of text, in the two grammars of docs/reference/benchmark.md. The kind tells which grammar a
// line has.
#pragma once

#include <iosfwd>
#include <string>
#include <vector>

#include "cases/case.h"

namespace wavefft::client {

struct SuiteEntry {
  std::string class_name;  // empty if the line names none
  Case problem;
  std::string line;  // for reports, without the class
};

SuiteEntry parse_entry(const std::string& line);
inline Case parse_case(const std::string& line) { return parse_entry(line).problem; }
// The line that parses back to this case.
std::string to_line(const Case& problem);

// One entry for each line that is not blank or a # comment. Errors start with "name:line: ".
std::vector<SuiteEntry> read_suite(std::istream& text, const std::string& name);
// The problems of a command line: first those of its suite files, where "-" is standard input.
std::vector<SuiteEntry> read_problems(const std::vector<std::string>& suite_paths,
                                      const std::vector<std::string>& lines = {});

}  // namespace wavefft::client
