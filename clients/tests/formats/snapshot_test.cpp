// The schedules that the planner chooses today, so that a change to any of them is seen and meant. To accept
// such a change, run this with WAVEFFT_UPDATE_SNAPSHOT=1.
#include <gtest/gtest.h>

#include <fstream>

#include "cases/checker/tasks.h"
#include "listing.h"
#include "planner/planner.h"
#include "support/environment.h"

namespace wavefft::test {
namespace {

class Snapshot : public testing::TestWithParam<const char*> {};

TEST_P(Snapshot, HasTheSchedulesThatAreChosen) {
  const std::string name = concat("snapshot/", GetParam(), ".txt");
  const Traits traits = known_traits(GetParam()).value();
  const bool updates = !variable("WAVEFFT_UPDATE_SNAPSHOT").empty();
  std::vector<std::string> lines = lines_in(name);
  const auto check = [&](std::string& line) {
    const std::string problem = problem_in(line);
    const std::string old = std::exchange(line, listing(problem, best_schedule(problem_of(problem), traits)));
    return testing::AssertionResult(updates || line == old) << "was " << old << "\nis  " << line;
  };
  EXPECT_TRUE(client::run_all(mapped(lines, [&](std::string& line) {
    return client::Task{line.size(), 0, [&] { return check(line); }};
  })));
  if (!updates) return;
  std::ofstream file(data_path(name));
  for (const std::string& line : lines) file << line << '\n';
}

INSTANTIATE_TEST_SUITE_P(Of, Snapshot, testing::Values("gfx90a", "gfx942", "gfx1100", "sm_90", "host"),
                         [](const auto& test) { return test.param; });

}  // namespace
}  // namespace wavefft::test
