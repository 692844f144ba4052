// The real program that compiles in the background.
#include "device/hip/compiler_process.h"

#include <gtest/gtest.h>
#include <sys/stat.h>
#include <sys/wait.h>

#include <csignal>
#include <thread>

#include "../planner/planned.h"
#include "support/error.h"
#include "tests/helpers/files.h"
#include "tests/helpers/scoped_variable.h"

namespace wavefft::test {
namespace {

using client::ScopedVariable;

#if defined(WAVEFFT_GPU_AMD)
constexpr const char* architecture = "gfx90a";
#else
constexpr const char* architecture = "sm_90";
#endif

class CompilerProcess : public testing::Test {
 protected:
  static std::vector<std::string> kernel_for(const std::string& line) {
    return kernel_texts(kernel_specs(best_schedule(client::problem_of(line), *known_traits(architecture))));
  }

  // Their inodes, which change if a record is written again.
  [[nodiscard]] std::vector<ino_t> records() const {
    std::vector<ino_t> found;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(folder.path())) {
      struct stat status {};
      if (entry.path().extension() == ".wavefft" && stat(entry.path().c_str(), &status) == 0)
        found.push_back(status.st_ino);
    }
    sort_unique(found);
    return found;
  }

  client::TemporaryFolder folder;
  ScopedVariable cache{"WAVEFFT_CACHE_PATH", folder.path()};
  Compiler compiler{architecture};
};

TEST_F(CompilerProcess, HandsKernelsBackWithNoCacheOnDiskAndLeavesNoChild) {
  const ScopedVariable off("WAVEFFT_CACHE_PATH", "off");
  const std::vector<std::string> texts = kernel_for("c2c f32 op 4 batch=99");
  EXPECT_FALSE(compiler.stored(texts[0]));
  start_compiling(compiler, texts)();
  EXPECT_TRUE(compiler.stored(texts[0]));
  EXPECT_EQ(wait(nullptr), -1);
}

TEST_F(CompilerProcess, PassesOnTheCompilersMessage) {
  try {
    start_compiling(compiler, {"wavefft::kernels::no_such_kernel<1>"})();
    FAIL() << "it compiled";
  } catch (const Error& error) {
    EXPECT_NE(std::string(error.what()).find("cannot compile wavefft::kernels::no_such_kernel"),
              std::string::npos)
        << error.what();
  }
}

TEST_F(CompilerProcess, FinishesForAProgramThatWasKilled) {
  const std::vector<std::string> texts = kernel_for("c2c f32 op 6 batch=99");
  const pid_t program = fork();
  if (program == 0) {
    const auto unused = start_compiling(compiler, texts);
    static_cast<void>(raise(SIGKILL));
  }
  waitpid(program, nullptr, 0);
  for (int tries = 0; tries < 6000 && !compiler.stored(texts[0]); ++tries)
    std::this_thread::sleep_for(std::chrono::milliseconds(10));
  EXPECT_TRUE(compiler.stored(texts[0]));
}

TEST_F(CompilerProcess, LeavesAKernelToTheRankThatIsCompilingIt) {
  const std::vector<std::string> texts = kernel_for("c2c f32 op 8 batch=99");
  const std::vector<std::function<void()>> ranks{
      start_compiling(compiler, texts), start_compiling(compiler, texts), start_compiling(compiler, texts)};
  std::vector<ino_t> first;
  for (int tries = 0; tries < 60000 && first.size() < 2; ++tries) {
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
    first = records();
  }
  for (const auto& await : ranks) await();
  EXPECT_EQ(first.size(), 2U);  // the kernel and its code
  EXPECT_EQ(records(), first);
}

}  // namespace
}  // namespace wavefft::test
