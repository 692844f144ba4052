#include <gtest/gtest.h>

#include <CLI/CLI.hpp>
#include <iostream>
#include <map>

#include "common/device_memory.h"
#include "common/processes.h"
#include "tests/helpers/settings.h"

namespace wavefft::client {
namespace {

Settings chosen;

int run(int argc, char** argv) {
  testing::InitGoogleTest(&argc, argv);
  const std::map<std::string, Scope> scopes{
      {"quick", Scope::quick}, {"standard", Scope::standard}, {"full", Scope::full}};
  std::string scope;
  CLI::App app("Tests wavefft through its C interfaces. It also takes GoogleTest's flags.");
  app.add_option("--scope", scope, "How many cases to try (quick on a GPU, standard on the host)")
      ->check(CLI::IsMember(scopes))
      ->envname("WAVEFFT_TEST_SCOPE");
  app.add_option("--sample", chosen.sample, "Multiplies the cases of the quick scope (1)")
      ->check(CLI::Range(1, 1000))
      ->envname("WAVEFFT_TEST_SAMPLE");
  app.add_option("--seed", chosen.seed, "Chooses the random problems and the quick sample (1)");
  app.add_option("--count", chosen.random_problems, "Random problems (by scope: 48, 5000 or 20000)")
      ->check(CLI::Range(1, 10'000'000));
  CLI11_PARSE(app, argc, argv);
  // Listing the tests needs no device.
  if (testing::FLAGS_gtest_list_tests) return RUN_ALL_TESTS();

  // The tests neither depend on the user's cache nor fill it, unless one is named.
  setenv("WAVEFFT_CACHE_PATH", "off", 0);
  // Otherwise most would end before their own kernels ran. Those of other efforts say so.
  setenv("WAVEFFT_EFFORT", "compile", 0);
  turn_off_compilers_cache();

  const char *backend = nullptr, *device = nullptr;
  if (wavefft_get_backend_name(&backend) != rocfft_status_success ||
      wavefft_get_device_name(&device) != rocfft_status_success) {
    std::cerr << wavefft_last_error() << '\n';
    return 1;
  }
  if (scope.empty()) scope = uses_gpu() ? "quick" : "standard";
  chosen.scope = scopes.at(scope);
  chosen.halves_samples = uses_gpu();
  if (chosen.random_problems == 0) {
    chosen.random_problems = chosen.scope == Scope::quick      ? chosen.scaled(48)
                             : chosen.scope == Scope::standard ? 5000
                                                               : 20000;
  }
  std::cout << "Back end " << backend << " (" << device << "), scope " << scope << ", seed " << chosen.seed
            << ", " << chosen.random_problems << " random problems" << std::endl;
  // The library has threads, and a GPU does not survive a fork.
  testing::FLAGS_gtest_death_test_style = "threadsafe";
  return RUN_ALL_TESTS();
}

}  // namespace

const Settings& settings() { return chosen; }

}  // namespace wavefft::client

int main(int argc, char** argv) { return wavefft::client::run(argc, argv); }
