// The tests' own tools: a checker that cannot fail would prove nothing.
#include <optional>
#include <sstream>

#include "cases/checker/check.h"
#include "cases/generators/generators.h"
#include "tests/helpers/expectations.h"

namespace wavefft::client {
namespace {

// Runs `executed` on buffers made for `expected`, flips a bit if asked, and returns the checker's complaint.
std::string complaint(const std::string& expected, const std::string& executed, bool flip_input = false,
                      std::optional<int> flipped_byte = {}) {
  const Case problem = parse_case(expected);
  const Trial trial(problem);
  PlanHandle(parse_case(executed)).execute(trial.in(), trial.out());
  if (flipped_byte) {
    char* const address = static_cast<char*>((flip_input ? trial.in() : trial.out())[0]) + *flipped_byte;
    char byte = 0;
    require_success(wavefft_memcpy(&byte, address, 1));
    byte ^= 1;
    require_success(wavefft_memcpy(address, &byte, 1));
  }
  return passes(problem, [&] { trial.verify(); }).message();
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
  EXPECT_TRUE(
      contains(complaint(transpose, transpose, false, 4), "input element 8 was not copied to element 1"));
}

TEST(Checker, FindsTheFaultsOfExtendedCases) {
  const std::string cropped = "forward f32 op 64/o8+0 loop:2/s-64,65", cosine = "r2r f64 op dct2:16";
  EXPECT_EQ(complaint(cropped, cropped), "");
  EXPECT_TRUE(contains(complaint(cropped, cropped + " scale=1.00001"), "batch entry 0 has a relative error"));
  EXPECT_TRUE(contains(complaint(cropped, cropped, false, 512), "byte 512 of the output was written"));
  EXPECT_TRUE(contains(complaint(cropped, cropped, true, -1), "byte 511 of the input was written"));
  EXPECT_TRUE(contains(complaint(cosine, "r2r f64 op dct3:16"), "relative error"));
  EXPECT_TRUE(contains(complaint("copy f32 ip 4 4 to=1,0", "copy f32 ip 4 4"), "was not copied"));
}

std::vector<SuiteEntry> suite(const std::string& text) {
  std::istringstream lines(text);
  return read_suite(lines, "suite");
}

TEST(CaseText, ReadsBothFormsHoweverTheFileWasSaved) {
  const auto entries = suite(
      "\xEF\xBB\xBF# note\r\n\r\nreal\tr2c f32 400 fill\r\ntranspose real f64 24x40 7 # why\rc2r f16 ip 8x4 "
      "batch=2");
  ASSERT_EQ(entries.size(), 3U);
  EXPECT_EQ(entries[0].class_name, "real");
  EXPECT_EQ(entries[0].problem.batch(), (512U << 20) / (201 * 8));
  EXPECT_EQ(to_line(entries[1].problem), "real f64 op 24x40 batch=7");
  EXPECT_EQ(to_line(entries[2].problem), "c2r f16 ip 8x4 batch=2");
}

TEST(CaseText, ASuiteMayMixTheGrammarsAndEndItsLinesInAnyWay) {
  for (const char* end : {"\n", "\r\n", "\r"}) {
    std::ostringstream text;
    text << "\xEF\xBB\xBF# ours" << end << "forward f32\xC2\xA0op 8 # first" << end << end
         << "copy c2c f32 8 2" << end << " mine: copy f64 op 9";
    std::string found;
    for (const auto& [class_name, problem, line] : suite(text.str()))
      found.append(class_name).append(problem.extended ? "[extended]" : "[rocfft]").append(line).append(";");
    EXPECT_EQ(found,
              "[extended]forward f32 op 8;copy[rocfft]c2c f32 op 8 batch=2;mine[extended]copy f64 op 9;");
  }
}

TEST(CaseText, ErrorsNameTheLineAndTheValue) {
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
           {"c2c bf16 op 8", "precision \"bf16\""},
           {"forward f32 op 8/i5+4", "window \"i5+4\""},
           {"copy f32 op 8 8 to=1,1", "an order of the dimensions"},
           {"c2c f32", "\"c2c f32\""},
           {"big c2c f32 4294967296x4294967296 fill", "more than 2^63"}}) {
    EXPECT_TRUE(contains(passes({}, [line = line] { suite(std::string("\n") + line); }).message(), words));
  }
}

TEST(CaseText, PrintsWhatItCanReadBack) {
  Cases cases = random_extended(0, 500, 1 << 16);
  for (uint64_t seed = 0; seed < 500; ++seed) cases.push_back(random_transform(seed, 1 << 16));
  for (const Case& problem : cases) {
    const Case reread = parse_case(to_line(problem));
    ASSERT_EQ(to_line(reread), to_line(problem));
    EXPECT_EQ(reread.scale, problem.scale);
    for (const Role side : {input, output})
      EXPECT_EQ(reread.reach(side), problem.reach(side)) << to_line(problem);
  }
  const std::string line = "r2c f64 op 16x6 batch=3 is=1,17 id=103 oplanar ooff=1,2 scale=0.1 misalign";
  EXPECT_EQ(to_line(parse_case(line)), line);
}

}  // namespace
}  // namespace wavefft::client
