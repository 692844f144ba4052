// The draw on the back end in use. The simulator has its own.
#include "tests/draw/draw.h"

#include "cases/problem_of.h"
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

// The draws at full size seldom have a prime that is one more than a smooth number, or ragged columns.
TEST(Features, IncludeLongRaderAndShiftedWindowsAtFullSize) {
  const Traits& own = current_device().traits();
  const std::vector<std::pair<std::string, const char*>> wanted{
      {"forward f64 op 65537 loop:3", "long_rader"},
      {"inverse f32 ip loop:6 25601", "long_rader"},
      {"real-forward f32 op loop:8 65537", "long_rader"},
      {"real-inverse f64 op loop:4 40961", "long_rader"},
      {"inverse f64 op 21601 loop:2", "long_rader"},
      {"forward f32 op loop:1001 256 loop:3", "halo"},
      {"inverse f64 op loop:257 100 iplanar oplanar", "halo"}};
  std::vector<Draw> draws = mapped(wanted, [&](const auto& one) {
    Draw draw;
    draw.extended = client::parse_case(one.first);
    draw.problem = problem_of(draw.extended);
    draw.traits = own.vendor == Vendor::host ? *known_traits("gfx942") : own;
    // As if they were large batches.
    draw.traits.compute_units = 1;
    draw.traits.weights.launch = draw.traits.weights.scattered_read = 0;
    draw.traits.weights.halo_margin = -0.9;
    return draw;
  });
  plan_ahead(draws);
  for (size_t i = 0; i < draws.size(); ++i)
    EXPECT_NE(draws[i].schedule->derivation.find(wanted[i].second), std::string::npos) << wanted[i].first;
  EXPECT_TRUE(check_draws(draws));
}

}  // namespace
}  // namespace wavefft::test
