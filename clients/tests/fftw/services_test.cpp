// What FFTW's interface has besides transforms: refusals, wisdom, memory and threads.
#include <climits>
#include <complex>
#include <fstream>
#include <regex>
#include <thread>

#include "common/device_memory.h"
#include "common/temporary_folder.h"
#include "hipfft/hipfftw.h"
#include "tests/helpers/expectations.h"

namespace wavefft::client {
namespace {

using Signal = std::vector<std::complex<double>>;

fftw_complex* data_of(Signal& signal) { return reinterpret_cast<fftw_complex*>(signal.data()); }

testing::AssertionResult is_refused(fftw_plan plan, const char* words) {
  fftw_destroy_plan(plan);
  return plan == nullptr ? contains(wavefft_last_error(), words)
                         : testing::AssertionFailure() << "it has a plan";
}

bool can_plan(int n, unsigned flags) {
  Signal signal(n);
  fftw_plan plan = fftw_plan_dft_1d(n, data_of(signal), data_of(signal), FFTW_FORWARD, flags);
  fftw_destroy_plan(plan);
  return plan != nullptr;
}

std::string wisdom() {
  return std::unique_ptr<char, void (*)(void*)>(fftw_export_wisdom_to_string(), std::free).get();
}

TEST(Planner, ReturnsNullForWhatCannotBeDone) {
  Signal in(64), out(64);
  std::vector<double> reals(8);
  const fftw_iodim overlapping{8, 1, 0};
  EXPECT_TRUE(is_refused(fftw_plan_dft_1d(0, data_of(in), data_of(out), -1, 0), "length 0 is 0"));
  EXPECT_TRUE(is_refused(fftw_plan_dft(-1, nullptr, data_of(in), data_of(out), -1, 0), "rank is -1"));
  EXPECT_TRUE(is_refused(fftw_plan_dft(2, nullptr, data_of(in), data_of(out), -1, 0), "n is NULL"));
  EXPECT_TRUE(
      is_refused(fftw_plan_dft_3d(INT_MAX, INT_MAX, INT_MAX, data_of(in), data_of(out), -1, 0), "limit"));
  EXPECT_TRUE(is_refused(fftw_plan_guru_dft(1, &overlapping, 0, nullptr, data_of(in), data_of(out), -1, 0),
                         "overlaps"));
  EXPECT_TRUE(is_refused(fftw_plan_r2r_1d(1, reals.data(), reals.data(), FFTW_REDFT00, 0), "length"));
}

TEST(Plan, IsLeftAloneByPlanningAndByBadCalls) {
  Signal signal{0, 1, 0, 0};
  const Signal given = signal;
  const int n = 4;
  fftw_plan plan = fftw_plan_dft_1d(n, data_of(signal), data_of(signal), FFTW_FORWARD, FFTW_MEASURE);
  fftw_plan empty =
      fftw_plan_many_dft(1, &n, 0, data_of(signal), nullptr, 1, n, data_of(signal), nullptr, 1, n, -1, 0);
  ASSERT_NE(empty, nullptr);
  fftw_execute(empty);
  fftw_execute(nullptr);
  EXPECT_TRUE(contains(wavefft_last_error(), "plan is NULL"));
  fftw_execute_dft(plan, data_of(signal), nullptr);
  EXPECT_TRUE(contains(wavefft_last_error(), "the output is NULL"));
  fftw_execute_r2r(plan, *data_of(signal), *data_of(signal));
  EXPECT_TRUE(contains(wavefft_last_error(), "other types"));
  EXPECT_EQ(signal, given);

  fftw_plan copy = fftw_copy_plan(plan);
  for (fftw_plan done : {plan, empty}) fftw_destroy_plan(done);
  fftw_execute(copy);
  EXPECT_EQ(signal, (Signal{1, {0, -1}, -1, {0, 1}}));
  EXPECT_EQ(fftw_cost(copy), 40);
  fftw_destroy_plan(copy);
}

TEST(Plan, ServesSeveralThreadsAndTheLibrarysMemory) {
  EXPECT_EQ(fftw_init_threads(), 1);
  fftw_plan_with_nthreads(3);
  EXPECT_EQ(fftw_planner_nthreads(), 3);
  EXPECT_EQ(fftw_alloc_complex(SIZE_MAX / 8), nullptr);
  constexpr int n = 1 << 17;
  fftw_plan plan = fftw_plan_dft_1d(n, nullptr, nullptr, FFTW_FORWARD, FFTW_ESTIMATE);
  std::array<std::thread, 3> threads;
  for (size_t i = 0; i < threads.size(); ++i) {
    threads.at(i) = std::thread([=] {
      fftw_complex* const signal = fftw_alloc_complex(n);
      std::fill_n(*signal, 2 * n, static_cast<double>(i));
      fftw_execute_dft(plan, signal, signal);
      EXPECT_EQ(signal[0][1], i * n);
      EXPECT_EQ(signal[n - 1][0], 0);
      fftw_free(signal);
    });
  }
  for (std::thread& thread : threads) thread.join();
  fftw_destroy_plan(plan);
  fftw_cleanup_threads();
}

TEST(Plan, TakesOneSideOnTheDeviceAndOneOnTheHost) {
  Signal signal{0, 1, 0, 0};
  const DeviceMemory memory = allocate_on_device(4 * sizeof(fftw_complex));
  auto* const spectrum = static_cast<fftw_complex*>(memory.get());
  fftw_plan plan = fftw_plan_dft_1d(4, data_of(signal), spectrum, FFTW_FORWARD, FFTW_ESTIMATE);
  fftw_execute(plan);
  fftw_execute_dft(plan, spectrum, data_of(signal));
  fftw_destroy_plan(plan);
  EXPECT_EQ(signal, (Signal{0, 0, 0, 4}));
}

TEST(Wisdom, HoldsWhatWasMeasuredHoweverItsFileIsSaved) {
  constexpr unsigned known = FFTW_PATIENT | FFTW_WISDOM_ONLY;
  EXPECT_FALSE(can_plan(60, known));
  ASSERT_TRUE(can_plan(60, FFTW_PATIENT));
  const std::string text = wisdom();
  for (const std::string& saved :
       {text, "\xEF\xBB\xBF" + text, "\n  " + text + "\n\n", text.substr(0, text.size() - 1),
        std::regex_replace(text, std::regex("\n"), " \r\n")}) {
    fftw_forget_wisdom();
    EXPECT_FALSE(can_plan(60, known));
    EXPECT_EQ(fftw_import_wisdom_from_string(saved.c_str()), 1) << wavefft_last_error();
    EXPECT_TRUE(can_plan(60, known));
  }
  fftw_forget_wisdom();
  std::string damaged = text;
  damaged[text.size() / 2] = damaged[text.size() / 2] == '0' ? '1' : '0';
  for (const std::string& bad :
       {damaged, text.substr(0, text.size() / 2), std::string("(wavefft-wisdom 2\n)"), std::string()})
    EXPECT_EQ(fftw_import_wisdom_from_string(bad.c_str()), 0) << bad;
  EXPECT_FALSE(can_plan(60, known));
}

TEST(Wisdom, OfVersion1IsKeptWhole) {
  const std::string stored = R"((wavefft-wisdom 1
7761766566667400010000000000000075000000000000006d6561737572656420310a414d44204550594320686f7374
20302c312c312c312c312c3236323134342c3236323134342c302c33313435373238302c0a302c332c312c302c20312c
302c302c302c302c20312c302c302c302c302c0a2036302c312c312c302c302c302c302c302c302c302c302c0a2a0000
0000000000396331323432646434363163383535620a3932313332373365383734303834643220362e31302f74310a91
015c4f7cbf6d67
)
)";
  fftw_forget_wisdom();
  EXPECT_EQ(fftw_import_wisdom_from_string(stored.c_str()), 1);
  EXPECT_EQ(wisdom(), stored);
}

TEST(Wisdom, NeverReplacesFftwsOwn) {
  const TemporaryFolder folder;
  const std::string theirs = folder.path() + "/theirs", ours = folder.path() + "/ours";
  std::ofstream(theirs) << "(fftw-3.3.10 fftw_wisdom\n)\n";
  EXPECT_EQ(fftw_export_wisdom_to_filename(theirs.c_str()), 0);
  EXPECT_EQ(fftw_import_wisdom_from_filename(theirs.c_str()), 0);
  EXPECT_TRUE(contains(wavefft_last_error(), "FFTW's own wisdom"));
  EXPECT_EQ(fftw_import_wisdom_from_filename(ours.c_str()), 0);
  EXPECT_EQ(fftw_export_wisdom_to_filename(ours.c_str()), 1);
  EXPECT_EQ(fftw_import_wisdom_from_filename(ours.c_str()), 1);
}

}  // namespace
}  // namespace wavefft::client
