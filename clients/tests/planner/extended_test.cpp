// What the planner makes of the problems of wavefft.h.
#include <gtest/gtest.h>

#include <numeric>

#include "common/recording_device.h"
#include "planned.h"
#include "planner/solvers/moves.h"

namespace wavefft::test {
namespace {

constexpr size_t mebibyte = size_t{1} << 20;

struct Outcome {
  size_t launches, work_bytes;
};

Outcome outcome(const char* architecture, const std::string& line) {
  Traits plain = traits(architecture);
  plain.fusion_wins = false;
  RecordingDevice device(plain);
  const UsingDevice scope(device);
  const size_t work_bytes = wavefft::plan(describe(client::parse_case(line))).work_bytes();
  return {device.take().size(), work_bytes};
}

void expect_within(size_t launches, size_t work_bytes, const std::string& line) {
  for (const char* architecture : {"gfx942", "sm_90"}) {
    const Outcome found = outcome(architecture, line);
    EXPECT_LE(found.launches, launches) << architecture << ' ' << line;
    EXPECT_LE(found.work_bytes, work_bytes) << architecture << ' ' << line;
  }
}

TEST(ExtendedSchedules, TheBoundOnWorkMemoryHoldsHoweverManyLoopsThereAre) {
  expect_within(SIZE_MAX, 256 * mebibyte, "forward f32 ip 1000003 loop:200 loop:2/s200000616,200000616");
  expect_within(SIZE_MAX, 256 * mebibyte,
                "forward f64 ip 100003 loop:300 loop:2/s30000916,30000916 loop:3/s60001999,60001999");
  expect_within(SIZE_MAX, 256 * mebibyte, "forward f32 ip 1000003 loop:30000");
}

TEST(ExtendedSchedules, WhatIsOnePassWithNoWorkBuffer) {
  for (const char* line :
       {"forward f32 op loop:512 256 loop:512", "real-forward f32 op 1024 loop:9999 full",
        "copy f32 op 99999 oplanar", "copy f32 op 30 40 50 60 to=2,0,3,1", "copy f32 ip 9999 9999 to=1,0",
        "copy f64 ip 24 40 9999 to=1,0,2", "r2r f32 ip dct1:1025 loop:9999", "r2r f32 ip dct2:1024 loop:9999",
        "r2r f64 op dst3:999 loop:9999", "r2r f32 op loop:9999 dst4:256",
        "forward f32 op 4096/i1000+24c/o100+0c loop:9999", "convolve f32 op 4096 loop:9999",
        "real-correlate f32 ip 4096/i2048+0c/o2048+0c each:9999", "convolve f32 op 1009 loop:9999",
        "real-convolve f32 op 64 64 loop:9999"}) {
    expect_within(1, 0, line);
  }
}

TEST(ExtendedSchedules, AConvolutionHasItsInnermostStepsInOnePass) {
  expect_within(3, mebibyte, "real-convolve f32 op 1024 1024 loop:64");
  expect_within(3, 0, "convolve f32 ip 1048576 loop:16");
}

TEST(ExtendedSchedules, PaddingWorksInItsOutput) {
  expect_within(3, 0, "inverse f64 op 256/i64+64c 256/i64+64c 256/i64+64c");
  expect_within(3, 0, "r2r f64 op dct2:256 dst2:256 dct4:256");
  expect_within(3, 0, "real-inverse f64 op 192/i65+0c 192/i64+64c 192/i64+64c");
  expect_within(3, 0, "real-inverse f32 op 192/r128 192/r128 192/r128");
  expect_within(3, mebibyte, "real-inverse f64 op 192 192/i64+64c 192/i64+64c");
}

TEST(ExtendedSchedules, MappedAxesSharePasses) {
  for (const char* line :
       {"r2r f32 op dct2:8 dct2:8 loop:99999", "r2r f64 ip dst1:3 dct3:8 dct4:8 loop:9999",
        "forward f32 op 32/i12+12c 32/o12+12c loop:9999", "real-convolve f32 op 32 dct2:32 loop:9999"})
    expect_within(1, 0, line);
  expect_within(2, 0, "r2r f32 op dct2:64 dct2:64 dct2:256 loop:32");
}

TEST(ExtendedSchedules, AnOperatorTakesNoPassOfItsOwn) {
  expect_within(1, 0, "forward f32 op 1024 each:9999 ifactor=real ofactor=complex accumulate iformat=f16");
  expect_within(1, 0, "real-convolve f32 op 1024 outputs:3 loop:9999 spectrum=real");
  // The input's own passes are not repeated for each output.
  const Schedule mesh = planned("gfx942", "real-convolve f32 op 96 96 96 outputs:3 spectrum=imaginary");
  ASSERT_EQ(mesh.launches.size(), 3U);
  EXPECT_EQ(3 * mesh.launches.front().bytes_moved, mesh.launches.back().bytes_moved);
}

TEST(ExtendedSchedules, ARealInverseThatMayOverwriteItsInputNeedsNoWorkBuffer) {
  for (const std::string line : {"real-inverse f64 op 384 384 384", "real-inverse f32 op 4096 4096 loop:3"}) {
    EXPECT_GT(outcome("sm_90", line).work_bytes, 0U);
    expect_within(3, 0, line + " overwrite");
  }
}

TEST(ExtendedSchedules, ALargeBatchIsDoneAsSubBatches) {
  expect_within(SIZE_MAX, 256 * mebibyte, "forward f32 op 512/o100+0c 512/o100+0c loop:4000");
}

TEST(ExtendedSchedules, ATransposeInPlaceNeedsATenthOfItsDataOrOneMebibyte) {
  for (const char* shape : {"10007 9973 1", "16384 8192 1", "3 20000003 1", "20000003 3 1", "700 500 1",
                            "400 350 9", "3000 2000 3", "1000 500 134"}) {
    const std::string line = std::string("copy f32 ip ") + shape + " to=1,0,2";
    expect_within(150, std::max(mebibyte, client::parse_case(line).points() * 8 / 10), line);
  }
}

TEST(ExtendedSchedules, ARectangleInPlaceTakesTwoTrips) {
  for (const char* shape : {"10007 6703", "16384 8192", "20 6710886"}) {
    const Problem problem = client::problem_of(concat("copy f32 ip ", shape, " to=1,0"));
    const Schedule schedule = best_schedule(problem, *known_traits("gfx942"));
    int64_t bytes = 0;
    for (const Launch& launch : schedule.launches) bytes += launch.bytes_moved;
    EXPECT_EQ(bytes, 4 * packed_output_bytes(problem)) << shape;
    EXPECT_LE(schedule.launches.size(), 24U) << shape;
  }
}

TEST(ExtendedSchedules, AnOddRealTransformWithTwoLargePrimesPairsItsColumnsInBothDirections) {
  for (const char* line : {"r2c f32 op 1294043 batch=100", "c2r f32 op 1294043 batch=100"}) {
    const Schedule schedule = best_schedule(client::problem_of(line), *known_traits("sm_90"));
    EXPECT_TRUE(any_of(schedule.launches, [](const Launch& launch) {
      return launch.task.find("+pairs") != std::string::npos;
    })) << line;
  }
}

// A move that is no exchange copies each element twice, the second time from what the first left, so that
// overlapping boxes would show.
void apply(const Move& move, std::vector<int>& data, std::vector<int>& scratch) {
  const auto element = [&](const Box& box, int64_t index) -> int& {
    int64_t offset = box.start;
    for (size_t i = 0; i < move.lengths.size(); index /= move.lengths[i++])
      offset += index % move.lengths[i] * box.strides.at(i);
    return (box.in_scratch ? scratch : data).at(offset);
  };
  for (int round = 0; round < (move.exchanges ? 1 : 2); ++round) {
    for (int64_t i = 0, count = product(move.lengths); i < count; ++i) {
      int &from = element(move.from, i), &to = element(move.to, i);
      if (!move.exchanges) to = from;
      if (move.exchanges && &from < &to) std::swap(from, to);
    }
  }
}

void expect_transposed(const Moves& moves, int64_t rows, int64_t cols, int64_t scratch_size) {
  std::vector<int> data(rows * cols), scratch(scratch_size);
  std::iota(data.begin(), data.end(), 0);
  for (const Move& move : moves) apply(move, data, scratch);
  int64_t wrong = 0;
  for (int64_t i = 0; i < rows * cols; ++i) wrong += data[i] == i % rows * cols + i / rows ? 0 : 1;
  EXPECT_EQ(wrong, 0) << rows << " x " << cols;
}

// The scratch is 1 MiB of complex doubles, and each matrix is 1.1, 3 or 10 times as large.
TEST(Strips, TransposeEveryShapeWithAnyScratch) {
  constexpr int64_t scratch = 1 << 16;
  for (const int64_t tenths : {11, 30, 100}) {
    for (int64_t rows = 2; rows < scratch * tenths / 20; rows = 6 * rows - 7) {
      const int64_t cols = scratch * tenths / 10 / rows;
      expect_transposed(transposing_by_strips(rows, cols, scratch), rows, cols, scratch);
    }
  }
}

TEST(Bands, TransposeEverySmallShapeThatTheyTake) {
  int taken = 0;
  for (int64_t rows = 2; rows < 150; rows += 1 + rows / 16) {
    for (int64_t cols = 2; cols < 150; cols += 1 + cols / 10) {
      for (const int64_t scratch : {rows * cols * 2 / 3, rows * cols / 4, rows * cols / 10}) {
        const Moves moves = transposing_by_bands(rows, cols, scratch);
        if (moves.empty()) continue;
        expect_transposed(moves, rows, cols, scratch);
        ++taken;
      }
    }
  }
  EXPECT_GT(taken, 2000);
}

TEST(Bands, TakeAnyWideRectangleInTwoTripsAndFewMoves) {
  for (int64_t cols = 500; cols < 20000; ++cols) {
    for (const int64_t rows : {cols - 1, 7 * cols + 3}) {
      const Moves moves = transposing_by_bands(rows, cols, rows * cols / 10);
      int64_t moved = 0;
      for (const Move& move : moves) moved += product(move.lengths);
      ASSERT_EQ(moved, 2 * rows * cols) << rows << " x " << cols;
      ASSERT_LE(moves.size(), 26U) << rows << " x " << cols;
    }
  }
}

}  // namespace
}  // namespace wavefft::test
