// Plans for one rank of a job that is too large to run here.
#include <gtest/gtest.h>

#include <ctime>
#include <set>

#include "common/recording_device.h"
#include "distributed/execution/field_plan.h"
#include "distributed/geometry/grid.h"
#include "planned.h"

namespace wavefft::test {
namespace {

using namespace distributed;

struct Job {
  const char* name;
  Kind kind;
  int64_t length;
  Axes in_split, out_split;
  int ranks, exchanges;
  size_t most_peers;

  [[nodiscard]] Distribution own(int rank) const {
    Distribution own;
    own.problem.kind = kind;
    own.problem.precision = Precision::f64;
    own.problem.axes.assign(3, {length});
    if (kind != Kind::complex_forward) {
      own.problem.axes[0].kind = AxisKind::halved;
      (kind == Kind::real_forward ? own.problem.in : own.problem.out).storage = Storage::real;
    }
    for (const bool is_input : {true, false}) {
      const Index extents = own.stored_extents(is_input);
      const Box box = cell_of(extents, squarest_grid(extents, is_input ? in_split : out_split, ranks), rank);
      (is_input ? own.in : own.out) = {{box, {}, 0, {packed_strides(box, natural_order)}}};
    }
    return own;
  }

  [[nodiscard]] std::vector<int64_t> encodings() const {
    std::vector<int64_t> all;
    for (int rank = 0; rank < ranks; ++rank) {
      for (const int64_t word : encoded_bricks(own(rank), 0)) all.push_back(word);
    }
    return all;
  }
};

// Plays all the other ranks. Rank 0 has the largest bricks, so its values stand in for their maximum.
class Imagined final : public Communicator {
 public:
  Imagined(const Job& job, int rank) : rank_(rank), size_(job.ranks), encodings_(job.encodings()) {
    choose_program(with_all_bricks(job.own(0), 0, encodings_), 0, 0, false,
                   [&](double value) { return first_ranks_.emplace_back(value); });
  }
  [[nodiscard]] int rank() const override { return rank_; }
  [[nodiscard]] int size() const override { return size_; }
  std::vector<int64_t> gather(const std::vector<int64_t>& /*words*/) override {
    next_ = 0;  // the choice of a rank program follows
    return encodings_;
  }
  double largest(double value) override {
    return next_ < first_ranks_.size() ? std::max(value, first_ranks_[next_++]) : value;
  }

 private:
  int rank_, size_;
  std::vector<int64_t> encodings_;
  std::vector<double> first_ranks_;
  size_t next_ = SIZE_MAX;
};

constexpr std::array jobs{Job{"transposed slabs", Kind::complex_forward, 4096, 4, 2, 4096, 1, 4095},
                          Job{"slabs", Kind::real_forward, 4096, 4, 4, 4096, 2, 4095},
                          Job{"transposed pencils", Kind::real_forward, 2048, 6, 3, 4096, 2, 63},
                          Job{"transposed pencils, back", Kind::real_inverse, 2048, 3, 6, 4096, 2, 63},
                          Job{"pencils", Kind::complex_forward, 2048, 6, 6, 4096, 3, 4095},
                          Job{"blocks", Kind::complex_forward, 2048, 7, 7, 4096, 4, 255},
                          Job{"a prime number of ranks", Kind::complex_forward, 8192, 4, 4, 4093, 2, 4092}};

TEST(ManyRanks, TakeTheFewestExchangesWithinTheirShareOfMemory) {
  for (const Job& job : jobs) {
    for (const int rank : {job.ranks / 3, job.ranks - 1}) {
      Imagined others(job, rank);
      const Distribution all = with_all_bricks(job.own(rank), rank, others.gather({}));
      const RankProgram program =
          choose_program(all, rank, 0, false, [&](double value) { return others.largest(value); });
      EXPECT_EQ(program.phases.size() - 1, job.exchanges) << job.name;
      EXPECT_LE(program.work_bytes(), 3 * all.share_bytes(rank)) << job.name;
      for (const std::vector<Piece>& phase : program.phases) {
        std::set<int> peers;
        for (const Piece& piece : phase) {
          for (const Message& message : piece.sends) peers.insert(message.rank);
          EXPECT_LE(piece.produce.size() + piece.consume.size(), 10) << job.name;
        }
        EXPECT_LE(peers.size(), job.most_peers) << job.name;
      }
    }
  }
}

TEST(ManyRanks, MakeWholePlansWithinThreeShares) {
  RecordingDevice device(traits("gfx942"));
  const UsingDevice scope(device);
  for (const Job& job : jobs) {
    const int rank = job.ranks / 3;
    auto others = std::make_unique<Imagined>(job, rank);
    const std::clock_t start = std::clock();
    const FieldPlan plan(std::move(others), [&] { return Request{job.own(rank), "", {}}; });
    // The time is only reported, since no benchmark can start this many ranks.
    std::cout << job.name << ": " << static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC
              << " s of processor time\n";
    const double shares =
        static_cast<double>(plan.work_bytes()) /
        static_cast<double>(with_all_bricks(job.own(rank), rank, job.encodings()).share_bytes(rank));
    EXPECT_LE(shares, 3) << job.name;
  }
}

}  // namespace
}  // namespace wavefft::test
