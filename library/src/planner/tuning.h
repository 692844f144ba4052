// Tile shapes that were measured to beat the cost model's choice. The format is in docs/internals/tuning.md.
#pragma once

#include <map>
#include <string>
#include <utility>

namespace wavefft {

class TuningTable {
 public:
  TuningTable() = default;
  // Throws Fault::argument, naming the line, if the text is no tuning table of a known version.
  explicit TuningTable(const std::string& text);

  // Null if the task was not tuned on that architecture.
  [[nodiscard]] const std::string* find(const std::string& architecture, const std::string& task) const;
  void set(const std::string& architecture, const std::string& task, const std::string& shape);
  void erase(const std::string& architecture, const std::string& task);
  [[nodiscard]] std::string text() const;

 private:
  std::map<std::pair<std::string, std::string>, std::string> shapes_;
};

// The table in planner/tuning.txt.
const TuningTable& built_in_tuning();

}  // namespace wavefft
