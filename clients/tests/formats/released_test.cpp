// What users stored with a release must open whole in every later one. The files in version-1/ were written
// by the first release, and must never be written again.
#include <gtest/gtest.h>

#include <filesystem>
#include <set>

#include "cache/disk_cache.h"
#include "cache/store.h"
#include "common/recording_device.h"
#include "engine/engine.h"
#include "listing.h"
#include "planner/planner.h"
#include "tests/helpers/files.h"
#include "tests/helpers/scoped_variable.h"

namespace wavefft::test {
namespace {

std::string kind_of(const Record& record) { return record.key.substr(0, record.key.find('\n')); }

// Each line is an architecture, a problem and its winner, which is not what the planner would choose.
void expect_the_winners_of(const std::string& name) {
  const std::vector<std::string> lines = lines_in(name);
  ASSERT_FALSE(lines.empty());
  for (const std::string& line : lines) {
    const size_t space = line.find(' ');
    const Traits traits = known_traits(line.substr(0, space)).value();
    RecordingDevice device(traits);
    const Problem problem = problem_of(problem_in(line.substr(space + 1)));
    EXPECT_EQ(listing(problem_in(line), scheduled(problem, device, {Effort::recall}).schedule), line);
    EXPECT_NE(listing(problem_in(line), scheduled(problem, device, {Effort::standard}).schedule), line);
  }
}

TEST(VersionOne, ACacheFolderOpensAndItsWinnerIsUsed) {
  const client::ScopedVariable folder("WAVEFFT_SYSTEM_CACHE_PATH", data_path("version-1/cache"));
  std::set<std::string> kinds;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(data_path("version-1/cache"))) {
    if (entry.is_directory()) continue;
    const Record record = decode(client::contents_of(entry.path())).at(0);
    const Value found = read_from_disk(record.key);
    EXPECT_TRUE(found && *found == *record.value) << entry.path();
    kinds.insert(kind_of(record));
  }
  EXPECT_EQ(kinds, (std::set<std::string>{"kernel 1", "measured 1", "plan 1"}));
  expect_the_winners_of("version-1/cache-winners.txt");
}

TEST(VersionOne, ASerialisedCacheOpensWholeAndItsWinnersAreUsed) {
  const std::string bytes = client::contents_of(data_path("version-1/serialised.bin"));
  ASSERT_EQ(rocfft_setup(), rocfft_status_success);
  ASSERT_EQ(rocfft_cache_deserialize(bytes.data(), bytes.size()), rocfft_status_success);
  rocfft_cleanup();
  for (const Record& record : decode(bytes)) EXPECT_NE(find_in_store(record.key), nullptr) << record.key;
  expect_the_winners_of("version-1/serialised-winners.txt");
}

// The rows of sm_90 that decide no pass, in the best few plans of the problems that the tables were tuned on.
std::set<std::string> idle_rows(const TuningTable& table, size_t plans) {
  std::set<std::string> rows;
  std::istringstream text(table.text());
  for (std::string row; std::getline(text, row);) {
    if (row.rfind("sm_90 ", 0) == 0) rows.insert(row);
  }
  EXPECT_FALSE(rows.empty());
  const Traits traits = *known_traits("sm_90");
  PlanOptions options{Effort::standard, Fusion::forbidden};
  options.tuning = &table;
  for (const char* suite : {"bench/speed-suite.txt", "bench/layout-suite.txt", "tools/tuning-suite.txt",
                            "tools/extended-tuning-suite.txt"}) {
    for (const auto& entry : client::read_problems({SOURCE_DIR "/clients/" + std::string(suite)})) {
      const Problem problem = problem_of(entry.problem);
      std::vector<Schedule> schedules{best_schedule(problem, traits, options)};
      if (plans > 1 && schedules[0].launches.size() > 1)
        schedules = other_structures(problem, traits, plans, options);
      for (const Schedule& schedule : schedules) {
        for (const Launch& launch : schedule.launches)
          rows.erase("sm_90 " + launch.task + ' ' + launch.shape);
      }
    }
  }
  return rows;
}

TEST(VersionOne, ATuningTableOpensWholeAndEveryRowIsUsed) {
  const std::string text = client::contents_of(data_path("version-1/tuning.txt"));
  const TuningTable table(text);
  EXPECT_EQ(table.text(), text);
  EXPECT_EQ(idle_rows(table, 8), std::set<std::string>{});
}

TEST(BuiltInTuning, EveryRowIsUsed) { EXPECT_EQ(idle_rows(built_in_tuning(), 1), std::set<std::string>{}); }

}  // namespace
}  // namespace wavefft::test
