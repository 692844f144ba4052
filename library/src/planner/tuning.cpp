#include "planner/tuning.h"

#include <iterator>
#include <sstream>

#include "support/lifetime.h"
#include "support/lines.h"

namespace wavefft {

namespace {

constexpr const char* format_name = "wavefft-tuning";
constexpr const char* format_version = "1";

std::vector<std::string> words_of(const std::string& line) {
  std::istringstream text(line);
  return {std::istream_iterator<std::string>(text), {}};
}

}  // namespace

TuningTable::TuningTable(const std::string& text) {
  std::istringstream stream(text);
  bool has_version = false;
  for (const auto& [number, line] : lines_of(stream, "the tuning table")) {
    const std::vector<std::string> words = words_of(line);
    if (has_version) {
      require(words.size() == 3, Fault::argument, "line ", number, " of the tuning table has ", words.size(),
              " words, not an architecture, a task and a shape");
      set(words[0], words[1], words[2]);
    } else {
      has_version = words == std::vector<std::string>{format_name, format_version};
      require(has_version, Fault::argument, "line ", number, " of the tuning table is not \"", format_name,
              " ", format_version, "\"");
    }
  }
}

const std::string* TuningTable::find(const std::string& architecture, const std::string& task) const {
  const auto row = shapes_.find({architecture, task});
  return row == shapes_.end() ? nullptr : &row->second;
}

void TuningTable::set(const std::string& architecture, const std::string& task, const std::string& shape) {
  shapes_[{architecture, task}] = shape;
}

void TuningTable::erase(const std::string& architecture, const std::string& task) {
  shapes_.erase({architecture, task});
}

std::string TuningTable::text() const {
  std::string text = concat(format_name, " ", format_version, "\n");
  for (const auto& [key, shape] : shapes_) text += concat(key.first, " ", key.second, " ", shape, "\n");
  return text;
}

const TuningTable& built_in_tuning() {
  struct BuiltIn {
    TuningTable table{
#include "tuning.inc"
    };
  };
  return everlasting<BuiltIn>().table;
}

}  // namespace wavefft
