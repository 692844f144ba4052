// The tests' own tools: a checker that cannot fail would prove nothing.
#include <fstream>
#include <optional>
#include <sstream>

#include "accuracy_test_common.h"
#include "checker/cases.h"
#include "expectations.h"
#include "extended.h"

namespace wavefft::client {
namespace {

// Runs `executed` on buffers made for `expected`, flips a bit if asked, and returns the checker's complaint.
std::string complaint(const std::string& expected, const std::string& executed, bool flip_input = false,
                      std::optional<int> flipped_byte = {}) {
  const Transform transform = parse_transform(expected);
  const Trial trial(transform);
  PlanHandle(parse_transform(executed)).execute(trial.in(), trial.out());
  if (flipped_byte) {
    char* const address = static_cast<char*>((flip_input ? trial.in() : trial.out())[0]) + *flipped_byte;
    char byte = 0;
    require_success(wavefft_memcpy(&byte, address, 1));
    byte ^= 1;
    require_success(wavefft_memcpy(address, &byte, 1));
  }
  return passes(transform, [&] { trial.verify(); }).message();
}

TEST(Checker, FindsEachSortOfFault) {
  const std::string fft = "c2c f32 op 64 batch=2 od=65", transpose = "real f32 op 8x4";
  EXPECT_EQ(complaint(fft, fft), "");
  EXPECT_TRUE(contains(complaint(fft, fft + " scale=1.000001"), "batch entry 0 has a relative error"));
  EXPECT_TRUE(contains(complaint(fft, "c2c f32 op 64"), "batch entry 1 has a relative error"));
  EXPECT_TRUE(
      contains(complaint("c2c f64 op 64", "c2c f64 op 64 scale=1.000000000000002"), "relative error"));
  EXPECT_TRUE(contains(complaint(fft, fft, true, 9), "byte 9 of the input was written"));
  EXPECT_TRUE(contains(complaint(fft, fft, false, 512), "byte 512 of the output was written"));
  EXPECT_TRUE(contains(complaint(fft, fft, false, -1), "around the output"));
  EXPECT_TRUE(contains(complaint(fft, fft, false, 129 * 8), "around the output"));
  EXPECT_TRUE(contains(complaint(transpose, transpose, false, 4), "row 1, column 0 of matrix 0"));
}

std::vector<SuiteEntry> suite(const std::string& text) {
  std::istringstream lines(text);
  return read_suite(lines, "suite");
}

TEST(TransformText, ReadsBothFormsHoweverTheFileWasSaved) {
  const auto entries = suite(
      "\xEF\xBB\xBF# note\r\n\r\nreal\tr2c f32 400 fill\r\ntranspose real f64 24x40 7 # why\rc2r f16 ip 8x4 "
      "batch=2");
  ASSERT_EQ(entries.size(), 3U);
  EXPECT_EQ(entries[0].class_name, "real");
  EXPECT_EQ(entries[0].transform.batch, (512U << 20) / (201 * 8));
  EXPECT_EQ(to_line(entries[1].transform), "real f64 op 24x40 batch=7");
  EXPECT_EQ(to_line(entries[2].transform), "c2r f16 ip 8x4 batch=2");
}

TEST(TransformText, AnExtendedSuiteMayEndItsLinesInAnyWay) {
  const std::string path = testing::TempDir() + "wavefft-suite-" + std::to_string(getpid());
  for (const std::string end : {"\n", "\r\n", "\r"}) {
    std::ofstream(path) << "\xEF\xBB\xBF# ours" << end << "forward f32\xC2\xA0op 8 # first" << end << end
                        << " copy f64 op 9";
    EXPECT_EQ(read_lines(path), (std::vector<std::string>{"forward f32 op 8", "copy f64 op 9"}));
  }
  std::remove(path.c_str());
}

TEST(TransformText, ErrorsNameTheLineAndTheValue) {
  for (const auto& [line, words] : std::initializer_list<std::pair<const char*, const char*>>{
           {"c2x f32 op 8", "suite:2: kind \"c2x\""},
           {"big c2c f80 8 1", "precision \"f80\""},
           {"c2c f32 up 8", "placement \"up\""},
           {"c2c f32 op 8x0", "length \"0\""},
           {"c2c f32 op 8x", "length \"\""},
           {"c2c f32 op 8 batch=-1", "batch \"-1\""},
           {"c2c f32 op 8 ix=1", "option \"ix=1\""},
           {"c2c f32 op 8 scale=inf", "scale \"inf\""},
           {"c2c f32 op 8 is=1,8", "2 input strides"},
           {"r2c f32 op 8 iplanar", "cannot be planar"},
           {"real f32 op 8", "COLUMNSxROWS"},
           {"c2c f32", "\"c2c f32\""},
           {"big c2c f32 4294967296x4294967296 fill", "more than 2^64"}}) {
    EXPECT_TRUE(contains(passes({}, [line = line] { suite(std::string("\n") + line); }).message(), words));
  }
}

TEST(TransformText, PrintsWhatItCanReadBack) {
  for (uint64_t seed = 0; seed < 500; ++seed) {
    const Transform transform = random_transform(seed, 1 << 16);
    EXPECT_EQ(bench_command(parse_transform(to_line(transform))), bench_command(transform));
  }
  EXPECT_EQ(
      bench_command(
          parse_transform("r2c f64 op 16x6 batch=3 is=1,17 id=103 oplanar ooff=1,2 scale=0.1 misalign")),
      "wavefft-bench -t 2 --length 6 16 -b 3 --precision double -o --istride 17 1 --idist 103 --otype 4 "
      "--ooffset 1 2 --scalefactor 0.1 --misalign");
}

}  // namespace
}  // namespace wavefft::client
