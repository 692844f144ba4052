// hipfftMp.h. No test may leave early, or the other ranks would wait for it.
#include <mpi.h>

#include "hipfft/hipfftMp.h"
#include "tests/helpers/expectations.h"
#include "tests/helpers/hipfft_arrays.h"

namespace wavefft::client {
namespace {

class HipfftRanks : public testing::Test {
 protected:
  static constexpr int nx = 3, ny = 7, nz = 4;

  HipfftRanks() {
    MPI_Comm world = MPI_COMM_WORLD;
    MPI_Comm_rank(world, &rank);
    MPI_Comm_size(world, &ranks);
    require_success(hipfftMpAttachComm(plan, HIPFFT_COMM_MPI, static_cast<void*>(&world)));
  }

  // Where a rank's share of an axis starts. The larger shares come first.
  [[nodiscard]] long long start(int length, int of) const {
    return of * (length / ranks) + std::min(of, length % ranks);
  }

  // This rank's slab of the slowest axis, or of the next.
  [[nodiscard]] Reals slab(const Reals& whole, bool is_shuffled) const {
    const int length = is_shuffled ? ny : nx;
    Reals part;
    for (int i = 0; i < 2 * nx * ny * nz; ++i) {
      const int index = i / (2 * nz) / (is_shuffled ? 1 : ny) % length;
      if (index >= start(length, rank) && index < start(length, rank + 1)) part.push_back(whole[i]);
    }
    return part;
  }

  int rank = 0, ranks = 0;
  Hipfft plan, local{hipfftPlan3d, nx, ny, nz, HIPFFT_Z2Z};
  Reals input = noise(size_t{2} * nx * ny * nz), spectrum = transformed(local, HIPFFT_FORWARD, input);
};

TEST_F(HipfftRanks, ShareSlabsByDescriptorOrByPointer) {
  require_success(hipfftMakePlan3d(plan, nx, ny, nz, HIPFFT_Z2Z, nullptr));
  const Descriptor data(plan, HIPFFT_XT_FORMAT_INPLACE);
  data.upload(plan, slab(input, false));
  require_success(hipfftXtExecDescriptor(plan, data, data, HIPFFT_FORWARD));
  EXPECT_TRUE(agree(data.download(plan, input), slab(spectrum, true)));
  void* const pointer = data->descriptor->data[0];
  require_success(hipfftXtExec(plan, pointer, pointer, HIPFFT_BACKWARD));
  data->subFormat = HIPFFT_XT_FORMAT_INPLACE;
  EXPECT_TRUE(agree(data.download(plan, input), slab(transformed(local, HIPFFT_BACKWARD, spectrum), false)));

  require_success(
      hipfftXtSetSubformatDefault(plan, HIPFFT_XT_FORMAT_INPLACE_SHUFFLED, HIPFFT_XT_FORMAT_INPLACE));
  require_success(hipfftMakePlan3d(plan, nx, ny, nz, HIPFFT_Z2Z, nullptr));
  Reals padded = slab(input, true);
  padded.resize(input.size());
  EXPECT_TRUE(agree(transformed(plan, HIPFFT_FORWARD, padded), slab(spectrum, false)));
}

TEST_F(HipfftRanks, TakeTheCallersBoxes) {
  using List = std::array<long long, 3>;
  const List in_lower{0, start(ny, rank), 0}, in_upper{nx, start(ny, rank + 1), nz};
  const List out_lower{start(nx, rank), 0, 0}, out_upper{start(nx, rank + 1), ny, nz};
  const List in_strides{(in_upper[1] - in_lower[1]) * nz, nz, 1}, out_strides{1LL * ny * nz, nz, 1};
  require_success(hipfftXtSetDistribution(plan, 3, in_lower.data(), in_upper.data(), out_lower.data(),
                                          out_upper.data(), in_strides.data(), out_strides.data()));
  require_success(hipfftMakePlan3d(plan, nx, ny, nz, HIPFFT_Z2Z, nullptr));
  EXPECT_TRUE(agree(transformed(plan, HIPFFT_FORWARD, slab(input, true), input), slab(spectrum, false)));
  const Descriptor data(plan, HIPFFT_XT_FORMAT_INPLACE);
  data.upload(plan, slab(input, true));
  require_success(hipfftXtExecDescriptor(plan, data, data, HIPFFT_FORWARD));
  EXPECT_TRUE(agree(data.download(plan, input), slab(spectrum, false)));
}

TEST_F(HipfftRanks, AllHearOfOneRanksMistake) {
  const bool errs = rank == ranks - 1;
  EXPECT_TRUE(
      refused(hipfftMakePlan2d(plan, errs ? -1 : 8, 8, HIPFFT_Z2Z, nullptr), HIPFFT_INVALID_SIZE, "is -1"));
  EXPECT_EQ(hipfftMakePlan2d(plan, 8, 8, errs ? HIPFFT_D2Z : HIPFFT_Z2Z, nullptr) == HIPFFT_SUCCESS,
            ranks == 1);
  require_success(hipfftMakePlan2d(plan, 8, 8, HIPFFT_Z2Z, nullptr));
  const Descriptor data(plan, HIPFFT_XT_FORMAT_INPLACE);
  EXPECT_TRUE(refused(hipfftXtExecDescriptor(plan, data, data, errs ? 0 : 1), HIPFFT_INVALID_VALUE,
                      "direction is 0"));
  if (ranks == 1) return;
  EXPECT_TRUE(
      refused(hipfftXtExecDescriptor(plan, data, data, errs ? -1 : 1), HIPFFT_INVALID_VALUE, "differ"));
}

}  // namespace
}  // namespace wavefft::client
