// Takes the spectra of 16-bit I/Q samples, with the zero frequency in the middle (an fftshift). The
// conversion and the shift are compiled into the FFT's kernel, so this needs a GPU.
#include <cmath>
#include <complex>
#include <cstdint>
#include <iostream>
#include <string>
#include <vector>
#include <wavefft/wavefft.hpp>

namespace {

constexpr int length = 1024, frames = 8;
constexpr double pi = 3.14159265358979323846;

constexpr const char* load = R"(
__device__ float2 wavefft_load(const short* samples, long long index, const float* gain) {
  return {*gain * samples[2 * index], *gain * samples[2 * index + 1]};
})";

constexpr const char* store = R"(
__device__ void wavefft_store(float2* spectra, long long index, float2 value, void*) {
  spectra[index ^ 512] = value;
})";

int tone_of(int frame) { return 100 * frame - 350; }

}  // namespace

int main() try {
  const char* backend = nullptr;
  wavefft::check(wavefft_get_backend_name(&backend));
  if (std::string(backend) == "host") {
    std::cout << "There is no GPU, so there is nothing to show.\n";
    return 77;
  }
  std::vector<int16_t> recording;
  for (int i = 0; i < length * frames; ++i) {
    const std::complex<double> sample = std::polar(16384.0, 2 * pi * tone_of(i / length) * i / length);
    for (const double part : {sample.real(), sample.imag()})
      recording.push_back(static_cast<int16_t>(std::lround(part)));
  }
  const wavefft::buffer<int16_t> samples(recording);
  const wavefft::buffer<float> gain(std::vector<float>{1.F / 16384 / length});
  const wavefft::buffer<std::complex<float>> spectra(length * frames);

  const wavefft::plan plan(wavefft::problem(wavefft_kind_complex_forward, rocfft_precision_single)
                               .add_axis(length, 1, 1)
                               .add_loop(frames, length, length)
                               .set_callback_source(wavefft_side_input, load)
                               .set_callback_source(wavefft_side_output, store));
  plan.execute(samples.data(), spectra.data(),
               wavefft::execution_info().set_callback_data(wavefft_side_input, gain.data()));

  const std::vector<std::complex<float>> result = spectra.download();
  int wrong = 0;
  for (int i = 0; i < length * frames; ++i) {
    const float expected = i % length == length / 2 + tone_of(i / length) ? 1 : 0;
    wrong += std::abs(result[i] - expected) < 1e-4 ? 0 : 1;
  }
  std::cout << wrong << " frequencies are wrong" << (wrong == 0 ? ": PASSED\n" : ": FAILED\n");
  return wrong == 0 ? 0 : 1;
} catch (const std::exception& error) {
  std::cerr << "callback_source: " << error.what() << '\n';
  return 1;
}
