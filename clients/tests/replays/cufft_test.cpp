// The same calls, given to cuFFT and to wavefft's hipFFT. Built only for NVIDIA.
#include <cufftXt.h>

#include <numeric>
#include <random>
#include <wavefft/wavefft.hpp>

#include "common/device_memory.h"
#include "tests/helpers/hipfft_calls.h"

namespace wavefft::client {
namespace {

// One side's arguments. No embed stands for NULL.
struct Side {
  std::vector<int> embed;
  int stride = 1, distance = 1;
};

struct Call {
  std::vector<int> n;
  int batch;
  Side space, spectrum;
  bool is_real, in_place;
};

// Where the documented formula puts each scalar of a side.
std::vector<size_t> scalars_of(const Call& call, bool of_spectrum) {
  Side side = of_spectrum ? call.spectrum : call.space;
  std::vector<int> extents = call.n;
  if (call.is_real && of_spectrum) extents.back() = extents.back() / 2 + 1;
  const size_t parts = call.is_real && !of_spectrum ? 1 : 2;
  if (side.embed.empty()) {
    side.embed = extents;
    if (parts == 1 && call.in_place) side.embed.back() = 2 * (extents.back() / 2 + 1);
    side.stride = 1;
    side.distance = std::accumulate(side.embed.begin(), side.embed.end(), 1, std::multiplies<>());
  }
  std::vector<size_t> elements{0}, scalars;
  for (size_t d = 0; d < extents.size(); ++d) {
    for (const size_t outer : std::exchange(elements, {})) {
      for (int i = 0; i < extents[d]; ++i) elements.push_back(outer * side.embed[d] + i);
    }
  }
  for (size_t entry = 0; entry < static_cast<size_t>(call.batch); ++entry) {
    for (const size_t element : elements) {
      for (size_t part = 0; part < parts; ++part)
        scalars.push_back((entry * side.distance + element * side.stride) * parts + part);
    }
  }
  return scalars;
}

// The two libraries share their constants' values.
void execute(bool with_cufft, Call call, int type, int direction, void* in, void* out) {
  if (direction == HIPFFT_BACKWARD) std::swap(call.space, call.spectrum);
  const auto plan_with = [&](auto function, auto* handle, auto typed) {
    const auto embed = [](Side& side) { return side.embed.empty() ? nullptr : side.embed.data(); };
    return function(handle, static_cast<int>(call.n.size()), call.n.data(), embed(call.space),
                    call.space.stride, call.space.distance, embed(call.spectrum), call.spectrum.stride,
                    call.spectrum.distance, typed, call.batch);
  };
  if (with_cufft) {
    cufftHandle plan{};
    ASSERT_EQ(plan_with(cufftPlanMany, &plan, static_cast<cufftType>(type)), CUFFT_SUCCESS);
    EXPECT_EQ(cufftXtExec(plan, in, out, direction), CUFFT_SUCCESS);
    require_success(wavefft_synchronize(nullptr));
    cufftDestroy(plan);
  } else {
    hipfftHandle plan{};
    ASSERT_EQ(plan_with(hipfftPlanMany, &plan, static_cast<hipfftType>(type)), HIPFFT_SUCCESS);
    EXPECT_EQ(hipfftXtExec(plan, in, out, direction), HIPFFT_SUCCESS);
    hipfftDestroy(plan);
  }
}

// The spectrum, and then what the inverse makes of it.
template <class Real>
std::array<std::vector<Real>, 2> there_and_back(bool with_cufft, const Call& call) {
  const std::array places{scalars_of(call, true), scalars_of(call, false)};
  std::vector<Real> signal(2 + std::max(*std::max_element(places[0].begin(), places[0].end()),
                                        *std::max_element(places[1].begin(), places[1].end())));
  std::mt19937 random(1);
  for (const size_t place : places[1]) signal[place] = std::generate_canonical<Real, 64>(random) - 0.5;
  const buffer<Real> space(signal), separate(signal);
  const buffer<Real>& spectrum = call.in_place ? space : separate;
  const int precision = sizeof(Real) == 8 ? HIPFFT_Z2Z - HIPFFT_C2C : 0;
  std::array<std::vector<Real>, 2> results;
  for (const int step : {0, 1}) {
    const buffer<Real>&from = step == 0 ? space : spectrum, &to = step == 0 ? spectrum : space;
    const int type = !call.is_real ? HIPFFT_C2C : step == 0 ? HIPFFT_R2C : HIPFFT_C2R;
    execute(with_cufft, call, type + precision, step == 0 ? HIPFFT_FORWARD : HIPFFT_BACKWARD, from.data(),
            to.data());
    const std::vector<Real> all = to.download();
    for (const size_t place : places.at(step)) results.at(step).push_back(all[place]);
  }
  return results;
}

template <class Real>
void expect_agreement(const Call& call) {
  const auto ours = there_and_back<Real>(false, call), theirs = there_and_back<Real>(true, call);
  for (const int step : {0, 1}) {
    double differences = 0, squares = 0;
    for (size_t i = 0; i < ours.at(step).size(); ++i) {
      differences += std::pow(ours.at(step)[i] - theirs.at(step)[i], 2);
      squares += std::pow(theirs.at(step)[i], 2);
    }
    // Each library has its own error, twice over by the second step.
    EXPECT_LT(std::sqrt(differences / squares), 20 * std::numeric_limits<Real>::epsilon())
        << "n " << testing::PrintToString(call.n) << ", real " << call.is_real << ", in place "
        << call.in_place << ", step " << step;
  }
}

TEST(Cufft, TheSameCallsGiveTheSameResults) {
  if (!uses_gpu()) GTEST_SKIP() << "the back end is the host";
  std::vector<Call> calls{{{4, 4, 4}, 2, {{4, 8, 10}, 1, 320}, {{4, 4, 4}, 1, 64}, false, false},
                          {{20, 25, 28}, 1, {{24, 29, 32}, 1, 22272}, {{20, 25, 16}, 1, 8000}, true, false},
                          {{10, 12}, 5, {{10, 12}, 5, 1}, {{10, 12}, 5, 1}, false, true},
                          {{7, 6}, 5, {{7, 30}, 1, 6}, {{7, 30}, 1, 6}, false, true},
                          {{16}, 3, {{16}, 2, 40}, {{9}, 3, 30}, true, false},
                          {{10, 12}, 2, {{10, 16}, 1, 160}, {{10, 8}, 1, 80}, true, true}};
  for (const std::vector<int>& n : {std::vector{90}, {1009}, {65536}, {5, 12}, {3, 4, 7}}) {
    for (const int bits : {0, 1, 2, 3})
      calls.push_back({n, 3, {{}, 7, 5}, {{}, 3, 2}, bits % 2 == 1, bits >= 2});
  }
  for (const Call& call : calls) {
    expect_agreement<float>(call);
    expect_agreement<double>(call);
  }
}

}  // namespace
}  // namespace wavefft::client
