// spectrogram [recording [picture.png]]
// Transforms the frames of a recording in one batch, transposes the spectra, and finds their peak on the
// device.
#include <algorithm>
#include <cmath>
#include <filesystem>
#include <iomanip>
#include <iostream>

#include "common/device_memory.h"
#include "common/device_reduce.h"
#include "picture.h"
#include "recording.h"

namespace {

using wavefft::client::allocate_on_device;
using wavefft::client::Peak;
using wavefft::client::require_success;

struct Frames {
  std::vector<float> samples;
  size_t count = 0, length = 1, hop = 0;
};

// Frame i is centred on sample i * hop, under a Hann window of 30 ms, and padded with zeros to a power of
// two.
Frames cut_into_frames(const Recording& recording) {
  const auto window = static_cast<size_t>(std::clamp(0.03 * recording.rate, 16.0, 16384.0));
  const size_t total = recording.samples.size();
  Frames frames;
  while (frames.length < window) frames.length *= 2;
  frames.hop = std::clamp<size_t>(total / 1200, 1, window / 2);
  frames.count = (total - 1) / frames.hop + 1;
  frames.samples.resize(frames.count * frames.length);
  std::vector<float> weights(window);
  for (size_t i = 0; i < window; ++i)
    weights[i] = static_cast<float>(std::pow(std::sin(M_PI * i / window), 2));
  for (size_t frame = 0; frame < frames.count; ++frame) {
    for (size_t i = 0; i < window; ++i) {
      const size_t source = frame * frames.hop + i - window / 2;  // before the start, it wraps beyond the end
      if (source < total) frames.samples[frame * frames.length + i] = weights[i] * recording.samples[source];
    }
  }
  return frames;
}

// Fills `result.values`, and returns the peak: its position is {frame, bin}.
Peak analyse(const Frames& frames, Spectrogram& result) {
  const size_t bins = result.bins, values = bins * frames.count;
  const size_t frame_bytes = frames.samples.size() * sizeof(float),
               spectrum_bytes = values * sizeof result.values[0];
  const auto first = allocate_on_device(spectrum_bytes), second = allocate_on_device(spectrum_bytes);
  void *signal = first.get(), *by_frame = second.get(), *by_bin = first.get();
  require_success(wavefft_memcpy(signal, frames.samples.data(), frame_bytes));

  rocfft_plan fft = nullptr;
  require_success(rocfft_plan_create(&fft, rocfft_placement_notinplace, rocfft_transform_type_real_forward,
                                     rocfft_precision_single, 1, &frames.length, frames.count, nullptr));
  require_success(rocfft_execute(fft, &signal, &by_frame, nullptr));

  const std::array<size_t, 2> lengths{bins, frames.count}, in_strides{1, bins}, out_strides{1, frames.count};
  rocfft_transpose_plan transpose = nullptr;
  require_success(
      rocfft_transpose_plan_create(&transpose, rocfft_transpose_precision_single,
                                   rocfft_transpose_array_type_complex_interleaved_to_complex_interleaved,
                                   rocfft_transpose_placement_notinplace, 2, lengths.data(),
                                   in_strides.data(), out_strides.data(), values, values, 1, nullptr));
  require_success(rocfft_transpose_execute(transpose, &by_frame, &by_bin, nullptr));
  require_success(rocfft_transpose_plan_destroy(transpose));
  require_success(rocfft_plan_destroy(fft));

  result.values.resize(values);
  require_success(wavefft_memcpy(result.values.data(), by_bin, spectrum_bytes));

  wavefft::client::DeviceArray array;
  array.planes = {by_bin};
  array.lengths = {static_cast<int64_t>(frames.count), static_cast<int64_t>(bins), 1, 1};
  array.strides = {1, array.lengths[0]};
  return find_peak(array);
}

// Whether the peak is the greatest value, and its frame's spectrum agrees with the definition of the
// transform.
bool is_right(const Frames& frames, const Spectrogram& result, const Peak& peak) {
  const size_t frame = peak.position[0];
  const double tolerance = 1e-5 * peak.magnitude;
  for (size_t bin = 0; bin < result.bins; ++bin) {
    std::complex<double> sum;
    for (size_t i = 0; i < frames.length; ++i) {
      sum += std::polar(1.0, -2 * M_PI * (bin * i % frames.length) / frames.length) *
             double{frames.samples[frame * frames.length + i]};
    }
    if (!(std::abs(sum - std::complex<double>(result.values[bin * frames.count + frame])) <= tolerance))
      return false;
  }
  const auto fits = [&](std::complex<float> value) { return std::abs(value) <= peak.magnitude + tolerance; };
  return std::all_of(result.values.begin(), result.values.end(), fits) &&
         std::abs(result.values[peak.position[1] * frames.count + frame]) >= peak.magnitude - tolerance;
}

void run(const Recording& recording, const std::string& picture) {
  const Frames frames = cut_into_frames(recording);
  Spectrogram result{
      {}, frames.count, frames.length / 2 + 1, frames.hop / recording.rate, recording.rate / frames.length};
  const Peak peak = analyse(frames, result);
  result.peak = peak.magnitude;
  if (!is_right(frames, result, peak)) throw std::runtime_error("the result differs from a direct sum");

  const char* device = nullptr;
  require_success(wavefft_get_device_name(&device));
  std::cout << "Transformed " << frames.count << " frames of " << frames.length << " points on " << device
            << '\n';
  if (peak.magnitude == 0) {
    std::cout << "The recording is silent\n";
  } else {
    std::cout << "Strongest frequency: " << std::lround(peak.position[1] * result.hertz_per_bin) << " Hz, at "
              << std::fixed << std::setprecision(2) << peak.position[0] * result.seconds_per_frame << " s\n";
  }
  write_picture(result, picture);
  std::cout << "Wrote " << picture << '\n';
}

}  // namespace

int main(int argc, char** argv) {
  const std::string picture = argc > 2 ? argv[2] : "spectrogram.png";
  // A second recording, as from a wildcard, must not be taken for the picture and overwritten.
  if (argc > 3 || std::filesystem::path(picture).extension() != ".png" ||
      (argc > 1 && std::string(argv[1]) == "--help")) {
    std::cerr << "usage: spectrogram [recording [picture.png]]\n";
    return 2;
  }
  try {
    run(argc > 1 ? read_recording(argv[1]) : make_chirp(), picture);
    return 0;
  } catch (const std::exception& error) {
    std::cerr << "spectrogram: " << error.what() << '\n';
    return 1;
  }
}
