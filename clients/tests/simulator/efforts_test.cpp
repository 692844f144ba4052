// What each effort plans, and what is remembered of it.
#include "cache/store.h"
#include "cases/problem_of.h"
#include "codegen/general_kernels.h"
#include "engine/engine.h"
#include "engine/test_bed.h"
#include "planner/planner.h"
#include "simulation.h"
#include "tests/helpers/scoped_variable.h"

namespace wavefft::test {
namespace {

using namespace client;

std::vector<std::string> texts(const Schedule& schedule) { return kernel_texts(kernel_specs(schedule)); }

TEST(Choices, LeadBackToTheScheduleThatMadeThem) {
  for (const Traits& traits : {*known_traits("gfx942"), fusing(*known_traits("sm_90"), 4096, 64 << 10)}) {
    std::vector<Case> cases = expand({"c2c f64 op 65537 batch=511", "c2r f64 op 16777216 batch=3"});
    for (uint64_t seed = 0; seed < 30; ++seed) cases.push_back(random_transform(seed, 1 << 16));
    for (const Case& test : cases) {
      const Problem problem = problem_of(test);
      const Schedule best = best_schedule(problem, traits);
      const std::optional<Schedule> again = replayed_schedule(problem, traits, best.choices);
      ASSERT_TRUE(again && texts(*again) == texts(best) && again->work_bytes == best.work_bytes)
          << to_line(test);
    }
  }
}

TEST(Choices, LeadBackToWhatOnlyMeasureEffortTries) {
  const Traits traits = *known_traits("gfx942");
  const Problem problem = problem_of("c2c f32 ip 4194304 batch=8");
  const Schedule best = best_schedule(problem, traits);
  int padded = 0, cached = 0;
  for (const Schedule& other : other_structures(problem, traits, 8)) {
    padded += other.work_bytes % (size_t{32} << 20) != 0 ? 1 : 0;
    cached += other.launches.front().bytes_moved == int64_t{128} << 20 ? 1 : 0;
    const std::optional<Schedule> again = replayed_schedule(problem, traits, other.choices);
    EXPECT_TRUE(again && texts(*again) == texts(other) && again->work_bytes == other.work_bytes)
        << other.derivation;
  }
  EXPECT_EQ(best.work_bytes, size_t{256} << 20);
  EXPECT_GT(padded, 0);
  EXPECT_EQ(cached, 1);
}

TEST(Serialising, GivesEveryPlanThatWasMade) {
  RecordingDevice device(*known_traits("gfx942"));
  for (int batch = 1; batch <= 1000; ++batch)
    scheduled(problem_of("c2c f32 op 2 batch=" + std::to_string(batch)), device, {Effort::standard});
  const std::vector<Record> records = decode(serialize_store());
  EXPECT_GE(std::count_if(records.begin(), records.end(),
                          [](const Record& record) { return record.key.rfind("plan", 0) == 0; }),
            1000);
}

TEST(Instant, AsksOnlyForKernelsThatComeWithTheLibrary) {
  const ScopedVariable effort("WAVEFFT_EFFORT", "instant");
  RecordingDevice device(*known_traits("gfx942"));
  const UsingDevice scope(device);
  for (const Case& test :
       expand({"c2c|r2c|c2r f16|f32|f64 ip|op 1|20|999|1009|65536|100003|300x200|50x60x70 batch=5",
               "real f32 op 3x5000|999x131|24x40 batch=3"}))
    const PlanHandle plan(test);
  const std::vector<std::string> shipped = kernel_texts(shipped_kernels(device.traits())),
                                 asked = kernel_texts(device.take());
  EXPECT_GT(asked.size(), 100U);
  for (const std::string& text : asked)
    EXPECT_EQ(std::count(shipped.begin(), shipped.end(), text), 1) << text;
}

// A device whose clock depends only on which kernels run. Any kernel that the default plan does not use
// seems quicker, and can be made to give a wrong result.
class RiggedDevice final : public HostDevice {
 public:
  RiggedDevice(const Traits& traits, std::vector<std::string> standard, bool others_are_right)
      : HostDevice(traits), standard_(std::move(standard)), others_are_right_(others_are_right) {}

  std::vector<std::shared_ptr<const Kernel>> load(const std::vector<KernelSpec>& specs) override {
    std::vector<KernelSpec> rigged = specs;
    for (KernelSpec& spec : rigged) {
      const bool standard = std::count(standard_.begin(), standard_.end(), spec.text()) != 0;
      fused += spec.template_id.find("fused") != std::string::npos ? 1 : 0;
      spec.on_host = [=, run = spec.on_host](const void* arguments, uint32_t group, void* shared) {
        if (group == 0) clock_ += standard ? 10 : 1;
        if (standard || others_are_right_ || group != 0) run(arguments, group, shared);
      };
    }
    return HostDevice::load(rigged);
  }

  double time(const std::function<void(Stream)>& enqueue) override {
    ++timings;
    clock_ = 0;
    enqueue(nullptr);
    return clock_;
  }

  int timings = 0, fused = 0;

 private:
  std::vector<std::string> standard_;
  bool others_are_right_;
  std::atomic<int> clock_{0};
};

TEST(Measure, RejectsAFastCandidateWhoseOutputIsWrong) {
  const Traits traits = *known_traits("gfx942");
  for (const Case& test : expand({"c2c f32 op|ip 360 batch=50", "real f64 op 70x50"})) {
    const Problem problem = problem_of(test);
    const std::vector<std::string> standard = texts(best_schedule(problem, traits));
    RiggedDevice device(traits, standard, false);
    EXPECT_EQ(texts(scheduled(problem, device, {Effort::measure}).schedule), standard) << to_line(test);
    EXPECT_GT(device.timings, 20);
  }
}

TEST(Measure, IgnoresWhatARealInverseInPlaceLeavesInItsPadding) {
  const Traits traits = holding(*known_traits("gfx942"), 4096);
  const Problem problem = problem_of("c2r f32 ip 50x160");
  const std::vector<Schedule> schedules = other_structures(problem, traits, 4);
  ASSERT_EQ(schedules.size(), 4U);
  HostDevice device(traits);
  TestBed bed(problem, schedules[0], device);
  for (Schedule schedule : schedules) {
    EXPECT_TRUE(bed.is_right(schedule)) << schedule.launches[0].shape;
    schedule.launches.back().groups -= 1;
    EXPECT_FALSE(bed.is_right(schedule)) << schedule.launches[0].shape;
  }
}

TEST(Measure, RemembersItsWinnerWhichTheDefaultIgnores) {
  const Traits traits = *known_traits("gfx942");
  const Case test = parse_case("r2c f64 op 400 batch=51");
  const Problem problem = problem_of(test);
  const std::vector<std::string> standard = texts(best_schedule(problem, traits));
  RiggedDevice device(traits, standard, true);
  EXPECT_EQ(texts(scheduled(problem, device, {Effort::recall}).schedule), standard);
  EXPECT_EQ(device.timings, 0);
  const std::vector<std::string> winner = texts(scheduled(problem, device, {Effort::measure}).schedule);
  EXPECT_NE(winner, standard);

  device.timings = 0;
  EXPECT_EQ(texts(scheduled(problem, device, {Effort::measure}).schedule), winner);
  EXPECT_EQ(texts(scheduled(problem, device, {Effort::recall}).schedule), winner);
  EXPECT_EQ(texts(scheduled(problem, device, {Effort::standard}).schedule), standard);
  EXPECT_EQ(device.timings, 0);
  const ScopedVariable effort("WAVEFFT_EFFORT", "recall");
  const UsingDevice scope(device);
  EXPECT_TRUE(check(test));
}

TEST(Measure, KeepsItsWinnerWhenTheRuntimeIsNoLongerTakenAtItsWord) {
  Traits traits = *known_traits("gfx942");
  const Problem problem = problem_of("c2c f64 op 3000 batch=53");
  RiggedDevice first(traits, texts(best_schedule(problem, traits)), true);
  const Choices winner = scheduled(problem, first, {Effort::measure}).schedule.choices;
  traits.reported = {traits.compute_units, traits.max_unit_threads, traits.unit_registers};
  traits.compute_units /= 2;
  traits.unit_registers /= 16;
  RiggedDevice later(traits, {}, true);
  EXPECT_EQ(scheduled(problem, later, {Effort::recall}).schedule.choices, winner);
}

TEST(Measure, TriesFusedPassesWhereTheDefaultDoesNot) {
  Traits traits = fusing(*known_traits("gfx942"), 8192, 64 << 10);
  traits.fusion_wins = false;
  const Case test = parse_case("c2c f32 op 2048 batch=19");
  RiggedDevice device(traits, texts(best_schedule(problem_of(test), traits)), true);
  const ScopedVariable effort("WAVEFFT_EFFORT", "measure");
  const UsingDevice scope(device);
  EXPECT_TRUE(check(test));
  EXPECT_GT(device.fused, 0);
}

}  // namespace
}  // namespace wavefft::test
