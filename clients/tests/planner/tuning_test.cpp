#include <gtest/gtest.h>

#include "planned.h"
#include "support/error.h"
#include "tests/helpers/expectations.h"

namespace wavefft::test {
namespace {

constexpr const char* batch_of_1000 = "c2c f32 op 1000 batch=60000";

TuningTable with_shape(const std::string& shape) {
  return TuningTable("wavefft-tuning 1\nsm_90 fft/c2c/f32/1000/rows/rows " + shape + "\n");
}

std::string shape_of(const Schedule& schedule) { return schedule.launches.at(0).shape; }

TEST(Tuning, ARowDecidesTheShapeOnItsOwnArchitectureForLargeBatches) {
  const std::string shape = "5.5.5.8/l3@1/t96o";
  EXPECT_EQ(shape_of(planned("sm_90", batch_of_1000, with_shape(shape))), shape);
  EXPECT_NE(shape_of(planned("gfx942", batch_of_1000, with_shape(shape))), shape);
  EXPECT_NE(shape_of(planned("sm_90", "c2c f32 op 1000 batch=30", with_shape(shape))), shape);
}

TEST(Tuning, AShapeThatWouldNotComputeTheTaskIsPassedOver) {
  const std::string untuned = shape_of(planned("sm_90", batch_of_1000, {}));
  for (const char* shape :
       {"10.10.11/t128", "10.100/t128", "10.10.10/t2048", "10.10.10/l99@1/t128", "10.10.10/l2@2/t128",
        "10.10.10", "10.10.10/t128x", "b1000:32.32/t64", "r1000:27.37/t64", "f1000:10.10.10/t64", "0/t0"}) {
    EXPECT_EQ(shape_of(planned("sm_90", batch_of_1000, with_shape(shape))), untuned) << shape;
  }
}

TEST(Tuning, ARowsBatchTileFollowsTheLoopThatIsContiguous) {
  const TuningTable table("wavefft-tuning 1\nsm_90 fft/c2c/f32/1024/cols/rows 4.16.16/l16@1/t512\n");
  // The loops are sorted by their strides in the output, so the contiguous one of the input is the second.
  const Schedule schedule =
      planned("sm_90", "forward f32 op 1024/s65536,1 loop:256/s256,1024 loop:256/s1,262144", table);
  EXPECT_EQ(shape_of(schedule), "4.16.16/l16@2/t512");
  EXPECT_EQ(schedule.launches[0].passes[0].in.run_bytes, 128);
}

TEST(Tuning, EveryVariantThatTheTunerTimesCanBeRecorded) {
  for (const char* line :
       {"c2c f32 op 1009 batch=60000", "c2r f32 op 999 batch=99999", "r2c f64 op 32x20 batch=99999",
        "c2c f32 op 100003 batch=100", "real f32 op 10007x9973"}) {
    const auto variants = tile_variants(problem_of(line), traits("sm_90"), 4);
    for (size_t pass = 0; pass < variants.size(); ++pass) {
      const Launch& wanted = variants[pass].back().launches[pass];
      EXPECT_NE(wanted.shape, variants[pass].front().launches[pass].shape);
      TuningTable table;
      table.set("sm_90", wanted.task, wanted.shape);
      const TuningTable reread(table.text());
      PlanOptions options{Effort::standard, Fusion::forbidden};
      options.tuning = &reread;
      const Schedule tuned = best_schedule(problem_of(line), traits("sm_90"), options);
      EXPECT_EQ(tuned.launches.at(pass).kernel.template_id, wanted.kernel.template_id)
          << line << ": " << wanted.shape;
    }
  }
}

TEST(Tuning, AVariantOfAnOperatorHasTheSameTasks) {
  const auto tasks = [](const Schedule& schedule) {
    return mapped(schedule.launches, [](const Launch& launch) { return launch.task; });
  };
  const auto variants =
      tile_variants(problem_of("real-convolve f32 op 96 96 96 outputs:3 energy"), traits("sm_90"), 4);
  EXPECT_EQ(variants.front().size(), 4);
  for (const std::vector<Schedule>& of_pass : variants) {
    for (const Schedule& variant : of_pass) EXPECT_EQ(tasks(variant), tasks(of_pass.front()));
  }
}

TEST(Tuning, VersionOneReadsWithCommentsAndAnyLineEnds) {
  for (const char* end : {"\n", "\r\n", "\r"}) {
    const TuningTable table(concat("\xEF\xBB\xBF# ours", end, "wavefft-tuning 1", end, end,
                                   "gfx942\ttask  shape # why", end, "sm_90 task other", end));
    EXPECT_EQ(table.text(), "wavefft-tuning 1\ngfx942 task shape\nsm_90 task other\n");
  }
}

TEST(Tuning, AnotherVersionOrAShortRowIsRefusedByItsLine) {
  for (const char* text : {"\nwavefft-tuning 2\n", "wavefft-tuning 1\nsm_90 task\n"}) {
    EXPECT_TRUE(client::contains(client::message_of<Error>([&] { const TuningTable table(text); }), "line 2"))
        << text;
  }
}

}  // namespace
}  // namespace wavefft::test
