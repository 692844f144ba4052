#include "cache/disk_cache.h"

#include <gtest/gtest.h>
#include <sys/inotify.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>

#include <filesystem>
#include <fstream>
#include <thread>

#include "cache/kernel_cache.h"
#include "cache/store.h"
#include "support/error.h"
#include "tests/helpers/files.h"
#include "tests/helpers/scoped_variable.h"

namespace wavefft::test {
namespace {

namespace fs = std::filesystem;
using client::ScopedVariable;

std::string contents(const std::string& key, size_t bytes = 5000) {
  return key + std::string(bytes, key.back());
}
void write(const std::string& key, size_t bytes = 5000) {
  write_to_disk({key, value_of(contents(key, bytes))});
}

std::string read(const std::string& key) {
  const Value value = read_from_disk(key);
  return value ? std::string(text_of(value)) : "miss";
}

class DiskCache : public testing::Test {
 protected:
  [[nodiscard]] std::vector<fs::path> files() const {
    std::vector<fs::path> found;
    for (const auto& entry : fs::recursive_directory_iterator(root)) {
      if (!entry.is_directory()) found.push_back(entry.path());
    }
    return found;
  }

  const client::TemporaryFolder scratch;
  const std::string root = scratch.path(), folder = root + "/new/cache";
  const ScopedVariable path{"WAVEFFT_CACHE_PATH", folder};
};

// These bytes must be read by every later release.
TEST(Records, VersionOne) {
  using namespace std::string_literals;
  const std::string bytes =
      "wavefft\0\1\0\0\0\0\0\0\0\1\0\0\0\0\0\0\0k\2\0\0\0\0\0\0\0vw"s + "\x94\x3D\x9A\x92\xE8\xCB\xE0\xE7"s;
  EXPECT_EQ(encode({{"k", value_of("vw")}}), bytes);
  const std::vector<Record> records = decode(bytes);
  ASSERT_EQ(records.size(), 1U);
  EXPECT_EQ(records[0].key, "k");
  EXPECT_EQ(text_of(records[0].value), "vw");
}

TEST(Records, AnyChangedBitOrMissingByteIsRefused) {
  const std::string sound = encode({{"key", value_of("value")}, {"", value_of("")}});
  for (size_t bit = 0; bit < 8 * sound.size(); ++bit) {
    std::string damaged = sound;
    damaged[bit / 8] = static_cast<char>(damaged[bit / 8] ^ 1 << bit % 8);
    EXPECT_THROW(decode(damaged), Error) << bit;
    EXPECT_THROW(decode(sound.substr(0, bit / 8)), Error) << bit;
  }
}

TEST_F(DiskCache, IsPrivateToItsUser) {
  EXPECT_EQ(read("a"), "miss");
  write("a");
  EXPECT_EQ(read("a"), contents("a"));
  ASSERT_EQ(files().size(), 1U);
  EXPECT_EQ(fs::status(folder).permissions(), fs::perms::owner_all);
  EXPECT_EQ(fs::status(files()[0]).permissions(), fs::perms::owner_read | fs::perms::owner_write);
  fs::permissions(files()[0], fs::perms::others_write, fs::perm_options::add);
  EXPECT_EQ(read("a"), "miss");

  const ScopedVariable installed("WAVEFFT_SYSTEM_CACHE_PATH", folder), off("WAVEFFT_CACHE_PATH", "off");
  EXPECT_EQ(read("a"), contents("a"));
}

TEST_F(DiskCache, WhatIsDamagedOrForeignIsAMissAndIsReplaced) {
  write("a");
  const fs::path file = files().at(0);
  const std::vector<std::function<void()>> harms{
      [&] { fs::resize_file(file, 100); },
      [&] { fs::resize_file(file, 0); },
      [&] { fs::resize_file(file, uintmax_t{1} << 36); },
      [&] { std::fstream(file).seekp(200).put('!'); },
      [&] { std::ofstream(file) << "SQLite format 3"; },
      [&] {
        std::ofstream(file) << encode({{"another key", value_of("x")}});
      },
      [&] { fs::remove(file), mkfifo(file.c_str(), S_IRWXU); },
  };
  for (const auto& harm : harms) {
    harm();
    EXPECT_EQ(read("a"), "miss");
    write("a");
    EXPECT_EQ(read("a"), contents("a"));
  }
}

TEST_F(DiskCache, AFolderThatCannotBeWrittenCostsNothing) {
  std::ofstream(root + "/new") << "a file is in the way";
  write("a");
  EXPECT_EQ(read("a"), "miss");
  EXPECT_EQ(files().size(), 1U);
}

using DiskCacheDeathTest = DiskCache;

TEST_F(DiskCacheDeathTest, ALimitOnFileSizeDoesNotEndTheProcess) {
  const auto write_beyond_limit = [] {
    const rlimit limit{1000, 1000};
    setrlimit(RLIMIT_FSIZE, &limit);
    write("a");
    _exit(read("a") == "miss" ? 0 : 1);
  };
  EXPECT_EXIT(write_beyond_limit(), testing::ExitedWithCode(0), "");
}

TEST_F(DiskCache, StaysWithinItsSizeAndLeavesOtherFilesAlone) {
  const ScopedVariable size("WAVEFFT_CACHE_MIB", "1");
  write("first");
  const fs::path other = files().at(0).parent_path() / "notes.txt";
  std::ofstream(other) << "mine";
  for (int i = 0; i < 400; ++i) {
    write(std::to_string(i), 20000);
    ASSERT_NE(read(std::to_string(i)), "miss");
  }
  uintmax_t bytes = 0;
  for (const fs::path& file : files()) bytes += fs::file_size(file);
  EXPECT_LE(bytes, 1U << 20);
  EXPECT_GT(bytes, 1U << 19);
  EXPECT_TRUE(fs::exists(other));
  const ScopedVariable nonsense("WAVEFFT_CACHE_MIB", "1 GB");
  EXPECT_THROW(write("a"), Error);
}

TEST_F(DiskCache, SmallRecordsAloneMakeRoomToo) {
  write("large");
  const fs::path large = files().at(0);
  fs::resize_file(large, 100 << 20);
  for (int i = 0; i < 4000 && fs::exists(large); ++i) write(std::to_string(i));
  EXPECT_FALSE(fs::exists(large));
}

TEST_F(DiskCache, AHitListsNoFolderAndWritesNothing) {
  write("a");
  const int watcher = inotify_init1(IN_NONBLOCK);
  for (const fs::path& watched : {fs::path(folder), files().at(0).parent_path()})
    ASSERT_GE(inotify_add_watch(watcher, watched.c_str(), IN_ALL_EVENTS), 0);
  EXPECT_NE(find_in_store("a"), nullptr);
  alignas(inotify_event) std::array<char, 4096> events{};
  const ssize_t size = ::read(watcher, events.data(), events.size());
  close(watcher);
  ASSERT_GT(size, 0);
  for (const char* at = events.data(); at < events.data() + size;) {
    const auto* event = reinterpret_cast<const inotify_event*>(at);
    EXPECT_EQ(event->mask & ~(IN_OPEN | IN_ACCESS | IN_CLOSE_NOWRITE), 0U);
    at += sizeof *event + event->len;
  }
}

TEST_F(DiskCache, VariablesChooseTheFolder) {
  const ScopedVariable unset("WAVEFFT_CACHE_PATH", ""), temporary("TMPDIR", root);
  const std::string usual = root + "/wavefft-" + std::to_string(geteuid());
  if (cache_folder() != usual) GTEST_SKIP() << root << " is not on local storage";
  for (const char* off : {"/dev/null", ":memory:"}) {
    const ScopedVariable rocfft("ROCFFT_RTC_CACHE_PATH", off);
    EXPECT_EQ(cache_folder(), "");
  }
  {
    const ScopedVariable rocfft("ROCFFT_RTC_CACHE_PATH", root + "/missing/rocfft.db");
    EXPECT_EQ(cache_folder(), usual);
    const ScopedVariable not_local("TMPDIR", "/proc");
    EXPECT_NE(cache_folder().rfind("/proc", 0), 0U);
  }
  fs::create_directory_symlink(root, usual);
  EXPECT_NE(cache_folder(), usual);
}

TEST_F(DiskCache, LiesBesideRocfftsFileAndStillFindsWhatIsInTheUsualPlace) {
  const ScopedVariable unset("WAVEFFT_CACHE_PATH", ""), temporary("TMPDIR", root);
  const std::string name = "/wavefft-" + std::to_string(geteuid()), lasting = root + "/lasting";
  if (cache_folder() != root + name) GTEST_SKIP() << root << " is not on local storage";
  write("a");
  const std::string earlier = read("a");
  fs::create_directory(lasting);
  for (const char* end : {"/rocfft.db", "/", ""}) {
    const ScopedVariable rocfft("ROCFFT_RTC_CACHE_PATH", lasting + end);
    EXPECT_TRUE(write_to_disk({"b", value_of("later")}).empty());
    EXPECT_TRUE(fs::equivalent(cache_folder(), lasting + name));
    EXPECT_EQ(read("a"), earlier);
    EXPECT_EQ(read("b"), "later");
  }
  EXPECT_NE(earlier, "miss");
  EXPECT_EQ(read("b"), "miss");
  EXPECT_FALSE(fs::exists(lasting + "/rocfft.db"));
}

TEST_F(DiskCache, RocfftsSwitchesAreHeeded) {
  write("a");
  const ScopedVariable no_writes("ROCFFT_RTC_CACHE_WRITE_DISABLE", "1");
  write("b");
  EXPECT_EQ(files().size(), 1U);
  const ScopedVariable no_reads("ROCFFT_RTC_CACHE_READ_DISABLE", "1");
  EXPECT_EQ(read("a"), "miss");
}

TEST_F(DiskCache, AKernelIsCompiledOnceForEachCompiler) {
  std::vector<std::vector<std::string>> programs;
  const auto compile = [&](const std::vector<std::string>& texts) {
    std::vector<CompiledKernel> kernels;
    for (const std::string& text : programs.emplace_back(texts))
      kernels.push_back({value_of({"\0code", 5}), "_Z" + text});
    return kernels;
  };
  through_store({"plain"}, {"a"}, compile);
  const std::vector<CompiledKernel> kernels =
      through_store({"with features", "plain"}, {"b", "a", "c"}, compile);
  through_store({"newer"}, {"a"}, compile);
  EXPECT_EQ(programs, (decltype(programs){{"a"}, {"b", "c"}, {"a"}}));
  EXPECT_EQ(kernels.at(1).symbol + kernels.at(2).symbol, "_Za_Zc");
  EXPECT_EQ(text_of(kernels[1].code).substr(0, 5), std::string_view("\0code", 5));
}

TEST_F(DiskCache, KernelsThatWereCompiledTogetherShareTheirCode) {
  constexpr size_t bytes = 100000;
  const std::vector<std::string> texts{"first", "second", "third"};
  const auto compile = [&](const std::vector<std::string>& /*missing*/) {
    const Value code = value_of(std::string(bytes, 'c'));
    return std::vector<CompiledKernel>{{code, "f"}, {code, "s"}, {code, "t"}};
  };
  through_store({"together"}, texts, compile);
  uintmax_t stored = 0;
  for (const fs::path& file : files()) stored += fs::file_size(file);
  EXPECT_LT(stored, 2 * bytes);
  const std::vector<CompiledKernel> found = through_store({"together"}, texts, nullptr);
  EXPECT_EQ(found.at(0).code, found.at(2).code);
  EXPECT_EQ(found.at(2).symbol, "t");
}

// Every other process writes without end, so that most are killed in a write.
TEST_F(DiskCache, ProcessesShareItThoughSomeAreKilled) {
  constexpr size_t bytes = 200000;
  const auto use = [](bool endless) {
    for (int round = 0; endless || round < 40; ++round) {
      const std::string key = std::to_string(round % 8), found = read(key);
      if (found != "miss" && found != contents(key, bytes)) return false;
      if (endless || found == "miss") write(key, bytes);
    }
    return true;
  };
  std::vector<pid_t> children(32);
  for (size_t i = 0; i < children.size(); ++i) {
    children[i] = fork();
    if (children[i] == 0) _exit(use(i % 2 == 1) ? 0 : 1);
    ASSERT_GT(children[i], 0);
  }
  for (size_t i = 0; i < children.size(); ++i) {
    std::this_thread::sleep_for(std::chrono::milliseconds(5));
    if (i % 2 == 1) kill(children[i], SIGKILL);
    int status = 0;
    waitpid(children[i], &status, 0);
    EXPECT_TRUE(i % 2 == 1 ? WIFSIGNALED(status) : status == 0) << i;
  }
  for (int key = 0; key < 8; ++key)
    EXPECT_EQ(read(std::to_string(key)), contents(std::to_string(key), bytes));
}

}  // namespace
}  // namespace wavefft::test
