// The one reader for every file of lines that people write: suites and tuning tables.
#pragma once

#include <algorithm>
#include <istream>
#include <string>
#include <string_view>
#include <vector>

#include "support/error.h"

namespace wavefft {

inline bool starts_with(std::string_view text, std::string_view start) {
  return text.substr(0, start.size()) == start;
}

struct TextLine {
  size_t number;     // from 1
  std::string text;  // with no comment, and no space at either end
};

// Leaves out blank lines and # comments. A line ends in LF, CR LF or CR, and may start with a byte order
// mark, as it does where files were joined. `name` is for messages.
inline std::vector<TextLine> lines_of(std::istream& stream, const std::string& name) {
  constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF", no_break_space = "\xC2\xA0",
                             spaces = " \t\f\v";
  std::vector<TextLine> lines;
  size_t number = 0;
  for (std::string run; std::getline(stream, run);) {
    require(run.find('\0') == std::string::npos, Fault::argument, name, " is not UTF-8 text; is it UTF-16?");
    size_t start = 0;
    do {
      const size_t end = std::min(run.find('\r', start), run.size());
      std::string text = run.substr(start, end - start);
      if (text.rfind(byte_order_mark, 0) == 0) text.erase(0, byte_order_mark.size());
      for (size_t at = 0; (at = text.find(no_break_space, at)) != std::string::npos;)
        text.replace(at, no_break_space.size(), " ");
      text.erase(std::min(text.find('#'), text.size()));
      text.erase(text.find_last_not_of(spaces) + 1);
      ++number;
      if (!text.empty()) lines.push_back({number, text.substr(text.find_first_not_of(spaces))});
      start = end + 1;
    } while (start < run.size());
  }
  require(stream.eof(), Fault::argument, name, " cannot be read");
  return lines;
}

}  // namespace wavefft
