// What the planner chooses for GPUs that need not be there.

#include <gtest/gtest.h>

#include "planned.h"

namespace wavefft::test {
namespace {

constexpr size_t mebibyte = size_t{1} << 20;

int64_t bytes_moved(const Schedule& schedule) {
  int64_t bytes = 0;
  for (const Launch& launch : schedule.launches) bytes += launch.bytes_moved;
  return bytes;
}

void expect_one_pass(const std::string& architecture, const std::string& line) {
  const Schedule schedule = planned(architecture, line);
  EXPECT_EQ(schedule.launches.size(), 1U) << architecture << ' ' << line;
  EXPECT_EQ(schedule.work_bytes, 0U) << architecture << ' ' << line;
}

TEST(Schedules, WhatFitsOnChipIsOnePassWithNoWorkBuffer) {
  for (const char* line :
       {"c2c f32 op 16", "c2c f32 ip 8192", "c2c f64 op 4096", "c2c f32 op 5040", "c2c f32 op 2039",
        "c2c f64 ip 1009", "r2c f32 ip 16384", "c2r f64 op 999", "c2r f32 op 4078", "c2c f32 op 32x32",
        "r2c f32 op 64x64", "c2r f64 op 15x20", "c2c f32 ip 16x16x16", "c2c f16 op 1000 iplanar scale=2",
        "c2c f32 op 256 is=4000 id=1 os=4000 od=1"}) {
    for (const char* architecture : {"gfx942", "gfx90a", "sm_90"}) {
      expect_one_pass(architecture, std::string(line) + " batch=4000");
    }
  }
  for (const char* line : {"c2c f32 op 16384", "c2c f32 op 28672", "c2c f64 op 10000", "c2c f32 op 128x128",
                           "c2c f32 op 8191"}) {
    expect_one_pass("sm_90", std::string(line) + " batch=4000");
  }
}

size_t passes(const Schedule& schedule) {
  size_t count = 0;
  for (const Launch& launch : schedule.launches) count += launch.passes.size();
  return count;
}

void expect_work_within(size_t bytes, const std::string& line) {
  for (const char* architecture : {"gfx942", "sm_90"}) {
    const Schedule schedule = planned(architecture, line);
    EXPECT_LE(schedule.work_bytes, bytes) << architecture << ' ' << line;
    EXPECT_LT(schedule.table_bytes(), mebibyte) << architecture << ' ' << line;
  }
}

TEST(Schedules, OutOfPlaceComplexAndRealForwardTransformsWorkInTheirOutput) {
  for (const std::string kind : {"c2c f32 op ", "r2c f64 op "}) {
    for (const char* rest : {"65536 batch=999", "1000000 batch=8", "67108864", "59049 batch=9999", "14348907",
                             "1920x1080 batch=8", "8192x8192", "100000x30", "256x256x256", "225x243x125"}) {
      expect_work_within(mebibyte, kind + rest);
    }
  }
}

TEST(Schedules, InPlaceTransformsWhoseAxesFitOnChipNeedNoArray) {
  for (const std::string kind : {"c2c f32 ip ", "r2c f32 ip ", "c2r f64 ip "}) {
    for (const char* rest : {"1920x1080 batch=99", "4096x4096", "512x512x512", "225x243x125"}) {
      expect_work_within(mebibyte, kind + rest);
    }
  }
}

TEST(Schedules, ARealInverseNeedsOneColumnOfItsSpectrum) {
  constexpr size_t counters = 4096;
  expect_work_within(size_t{4096} * 16 * 3 + counters, "c2r f64 op 4096x4096 batch=3");
  expect_work_within(size_t{384} * 384 * 16 + counters, "c2r f64 op 384x384x384");
  expect_work_within(size_t{243} * 125 * 8 + counters, "c2r f32 op 225x243x125");
}

TEST(Schedules, OtherSmoothTransformsNeedNoMoreThanTheirData) {
  expect_work_within(size_t{8} << 24, "c2c f32 ip 16777216");
  expect_work_within(size_t{8} << 24, "c2r f64 op 16777216");
  expect_work_within(size_t{4} << 22, "r2c f32 ip 4194304");
}

TEST(Schedules, LargeTransformsTakeFewPasses) {
  for (const char* architecture : {"gfx942", "sm_90"}) {
    for (const char* line : {"c2c f32 op 65536 batch=1024", "c2c f32 op 128x128x128", "r2c f32 op 512x512"}) {
      EXPECT_EQ(passes(planned(architecture, line)), 2U) << architecture << ' ' << line;
    }
  }
}

TEST(Schedules, LargeGridsTakeTwoPassesInPlaceOnAmdWithRunsOfHalfALine) {
  for (const char* architecture : {"gfx90a", "gfx942", "gfx950"}) {
    for (const char* line : {"c2c f32 ip 4096x4096", "c2c f64 ip 4096x4096", "c2c f32 ip 256x256x256",
                             "c2c f64 ip 256x256x256"}) {
      const Schedule schedule = planned(architecture, line);
      EXPECT_EQ(schedule.launches.size(), 2U) << architecture << ' ' << line;
      EXPECT_LE(schedule.work_bytes, mebibyte) << architecture << ' ' << line;
      for (const Launch& launch : schedule.launches)
        EXPECT_GE(std::min(launch.passes[0].in.run_bytes, launch.passes[0].out.run_bytes), 64) << launch.task;
    }
  }
}

TEST(Schedules, ALongPrimeFactorIsTransformedAsRowsInTheOutputOnAmd) {
  for (const char* line : {"c2c f32 op 1559252 batch=43", "r2c f32 op 277592 batch=483"}) {
    const Schedule schedule = planned("gfx942", line);
    EXPECT_EQ(schedule.launches.size(), 3U) << line;
    EXPECT_EQ(schedule.work_bytes, 0U) << line;
    for (const Launch& launch : schedule.launches)
      EXPECT_GE(std::min(launch.passes[0].in.run_bytes, launch.passes[0].out.run_bytes), 128) << launch.task;
  }
}

TEST(Schedules, ABatchOfLongTransformsInPlaceIsFusedThroughARingOnHopper) {
  Traits h200 = traits("sm_90");
  h200.memory_share = 1;
  h200.fused_bytes = 30 * mebibyte;
  for (const Traits& card : {traits("sm_90"), h200}) {
    for (const char* line : {"c2c f32 ip 32768 batch=2048", "c2c f32 ip 65536 batch=1024",
                             "c2c f64 ip 16384 batch=2048", "c2c f64 ip 65536 batch=512"}) {
      const std::vector<Launch> launches = best_schedule(problem_of(line), card).launches;
      ASSERT_EQ(launches.size(), 1U) << line;
      EXPECT_NE(launches[0].pipeline.slots, 0U) << line;
    }
  }
}

TEST(Schedules, AWorkArrayIsTakenOnlyForAClearGainAndWithinItsBound) {
  PlanOptions lean;
  lean.spare_work_bytes = 0;
  int taken = 0;
  for (const char* line :
       {"c2c f32 ip 4096x4913", "c2c f64 ip 2048x6859", "c2c f64 ip 512x512x512", "c2c f32 ip 8192x8192"}) {
    const Schedule without = best_schedule(problem_of(line), traits("gfx942"), lean),
                   best = planned("gfx942", line);
    if (best.choices == without.choices) continue;
    ++taken;
    EXPECT_LE(without.work_bytes, mebibyte) << line;
    EXPECT_GT(without.cost, 1.15 * best.cost) << line;
    PlanOptions bounded;
    bounded.spare_work_bytes = static_cast<int64_t>(best.work_bytes) - 1;
    EXPECT_LT(best_schedule(problem_of(line), traits("gfx942"), bounded).work_bytes, best.work_bytes) << line;
  }
  EXPECT_GT(taken, 0);
}

TEST(Schedules, NeighbouringTilesShareADieAndEachTileIsDoneOnce) {
  for (const int units : {304, 228, 38}) {
    Traits card = traits("gfx942");
    card.compute_units = units;
    for (const Launch& launch : best_schedule(problem_of("c2c f32 ip 3000x4096 batch=3"), card).launches) {
      std::vector<int> dies(launch.groups, -1);
      for (uint32_t group = 0; group < launch.groups; ++group)
        EXPECT_EQ(std::exchange(dies.at(launch.order.tile_of(group)), group % (units / 38)), -1);
      EXPECT_EQ(dies[0], dies[1]) << units << ' ' << launch.task;
    }
  }
}

TEST(Schedules, EachPassStartsWhereTheOneBeforeItEnded) {
  const std::vector<Launch> launches = planned("gfx90a", "c2c f32 op 67108864").launches;
  ASSERT_EQ(launches.size(), 3U);
  EXPECT_EQ(launches[0].order.tile_of(0), 0U);
  EXPECT_EQ(launches[1].order.tile_of(0), launches[1].groups - 1);
  EXPECT_EQ(launches[2].order.tile_of(0), 0U);
}

TEST(Traits, ACardWithNoFileHasItsFamilysCosts) {
  for (const auto& [card, relative] : {std::pair{"gfx908", "gfx90a"},
                                       {"gfx941", "gfx942"},
                                       {"gfx1030", "gfx1100"},
                                       {"gfx1151", "gfx1100"},
                                       {"gfx1200", "gfx1201"}}) {
    const Traits nearest = nearest_traits(card).value();
    EXPECT_EQ(nearest.architecture, card);
    EXPECT_EQ(nearest.memory_bytes_per_clock, traits(relative).memory_bytes_per_clock) << card;
    EXPECT_EQ(nearest.double_lanes, traits(relative).double_lanes) << card;
    EXPECT_EQ(nearest.unit_registers, 65536) << card;
  }
  EXPECT_EQ(nearest_traits("gfx942").value().unit_registers, 131072);
  EXPECT_FALSE(nearest_traits("sm_80"));
}

TEST(Schedules, PassesAreFusedOnlyWhereThatWasMeasuredAndTheDataOverflowsTheCache) {
  const std::string large = "c2c f32 op 65536 batch=1024";
  EXPECT_EQ(planned("sm_90", large).launches.size(), 1U);
  EXPECT_EQ(planned("sm_90", "c2c f32 op 65536 batch=8").launches.size(), 2U);
  EXPECT_EQ(planned("gfx942", large).launches.size(), 2U);
}

TEST(Schedules, RealTransformsMoveAboutHalfAsMuchAsComplexOnes) {
  for (const std::string rest : {" f32 op 4096 batch=9000", " f32 op 999 batch=9000",
                                 " f64 op 65536 batch=500", " f32 op 59049 batch=500"}) {
    const auto complex = static_cast<double>(bytes_moved(planned("gfx942", "c2c" + rest)));
    for (const char* kind : {"r2c", "c2r"}) {
      EXPECT_LT(static_cast<double>(bytes_moved(planned("gfx942", kind + rest))), 0.53 * complex)
          << kind << rest;
    }
  }
}

TEST(Schedules, ALargeBatchIsDoneAsSubBatchesThatBoundTheWorkBuffer) {
  for (const char* line :
       {"c2c f32 ip 1048576 batch=1000", "c2c f32 op 1000003 batch=67", "c2r f64 op 512x512 batch=999"}) {
    const size_t work = planned("sm_90", line).work_bytes;
    EXPECT_GT(work, 0U) << line;
    EXPECT_LE(work, 256 * mebibyte) << line;
  }
  EXPECT_EQ(planned("sm_90", "c2c f32 ip 1073741824 batch=5").work_bytes, size_t{8} << 30);
}

TEST(Schedules, DirectionScaleBatchAndOffsetsShareAKernel) {
  const TuningTable untuned;
  const std::string kernel =
      planned("gfx942", "c2c f32 op 4096 batch=50000", untuned).launches[0].kernel.template_id;
  for (const char* line : {"c2c-inv f32 op 4096 batch=50000", "c2c f32 ip 4096 batch=50000 scale=0.5",
                           "c2c f32 op 4096 batch=70001 ioff=3 ooff=5"}) {
    EXPECT_EQ(planned("gfx942", line, untuned).launches[0].kernel.template_id, kernel) << line;
  }
}

TEST(Schedules, APlainPassIsToldAFewCacheLines) {
  for (const char* line :
       {"c2c f32 op 4096 batch=50000", "c2c f64 op 256x256x256", "real f32 op 8192x8192"}) {
    for (const Launch& launch : planned("gfx942", line).launches) {
      EXPECT_FALSE(launch.kernel.passed_words.empty()) << launch.task;
      EXPECT_LE(launch.kernel.passed_words.size() * sizeof(void*), 384U) << launch.task;
    }
  }
}

TEST(Schedules, APrimeAboveASmoothNumberTakesRadersAlgorithmWhereThatWasTimedToWin) {
  const auto takes_rader = [](const char* line) {
    return planned("sm_90", line).derivation.find("long_rader") != std::string::npos;
  };
  EXPECT_TRUE(takes_rader("c2c f64 op 786433 batch=42"));
  EXPECT_TRUE(takes_rader("forward f32 op loop:8 40961 loop:200"));
  EXPECT_FALSE(takes_rader("c2r f32 op 163841 batch=819"));
}

// A prime's butterfly cannot be made of shorter ones, so no rule of thumb may forbid it.
TEST(Schedules, APowerOfTheLongestRadixIsServedOnATinyDevice) {
  for (const char* architecture : {"gfx942", "sm_90"}) {
    for (const int radix : {7, 13, 31}) {
      Traits tiny = traits(architecture);
      tiny.max_single_radix = tiny.max_double_radix = radix;
      tiny.group_shared_bytes = 20 * radix;
      for (const char* start : {"r2r f32 op dst2:", "real-forward f32 ip ", "real-forward f16 op "}) {
        const std::string line = concat(start, radix * radix, "/o1+1 loop:11");
        EXPECT_NO_THROW(best_schedule(problem_of(line), tiny)) << architecture << ' ' << line;
      }
    }
  }
}

TEST(Schedules, EveryCandidateFitsItsDevice) {
  for (const char* architecture : {"gfx942", "gfx950", "gfx1100", "gfx1201", "sm_90"}) {
    const Traits limits = traits(architecture);
    for (const char* line : {"c2c f64 op 4096 batch=999", "r2c f32 op 8191 batch=999",
                             "c2c f32 op 90x90 batch=999", "complex f64 op 100x77 batch=999"}) {
      const std::vector<Schedule> candidates = candidate_schedules(problem_of(line), limits, 40);
      EXPECT_GT(candidates.size(), 1U) << architecture << ' ' << line;
      for (const Schedule& schedule : candidates) {
        for (const Launch& launch : schedule.launches) {
          EXPECT_LE(launch.kernel.threads, limits.max_group_threads) << launch.shape;
          EXPECT_LE(launch.kernel.shared_bytes, limits.group_shared_bytes) << launch.shape;
          if (launch.task.rfind("transpose", 0) != 0) {
            EXPECT_EQ(launch.kernel.threads % limits.wave_size, 0) << launch.shape;
          }
          EXPECT_LE(launch.passes[0].tables.size(), static_cast<size_t>(kernels::max_tables)) << launch.shape;
        }
      }
    }
  }
}

}  // namespace
}  // namespace wavefft::test
