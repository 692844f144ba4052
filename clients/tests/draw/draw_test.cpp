// The draw on the back end in use. The simulator has its own.
#include "tests/draw/draw.h"

#include "support/environment.h"

namespace wavefft::test {
namespace {

bool is_quick() { return variable("WAVEFFT_TEST_SCOPE") == "quick"; }

TEST(Features, AreRightWithEverySolver) {
  const Traits& own = current_device().traits();
  if (own.vendor == Vendor::host) {
    // The host's kernels can also run the schedules that are planned for a GPU.
    const Venue host{{own, *known_traits("gfx942"), *known_traits("sm_90")}, {client::Through::pointers}};
    EXPECT_TRUE(check_draws(draws_for(host, is_quick() ? 2000 : 6000)));
  } else {
    // The last of these has a held tile that ptxas gets wrong without double_of_words.
    EXPECT_TRUE(check_draws(draws_for({{own}, {client::Through::source}}, 72)));
  }
}

TEST(Features, GiveTheSameBitsOnEitherKernelsAtFullSize) {
  const Traits& own = current_device().traits();
  const bool on_host = own.vendor == Vendor::host;
  const Venue venue{on_host ? std::vector{*known_traits("gfx942"), *known_traits("sm_90")} : std::vector{own},
                    {client::Through::memory},
                    /*shrinks=*/false};
  EXPECT_TRUE(check_draws(draws_for(venue, !on_host ? 30 : is_quick() ? 60 : 300), SIZE_MAX));
}

}  // namespace
}  // namespace wavefft::test
