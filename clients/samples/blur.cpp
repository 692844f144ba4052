// Blurs a colour image with a disc, as a lens that is out of focus does, and writes blur.png: before and
// after. Zero padding keeps the edges from wrapping round.
#define STB_IMAGE_WRITE_IMPLEMENTATION
#include <stb_image_write.h>

#include <algorithm>
#include <cmath>
#include <complex>
#include <iostream>
#include <vector>
#include <wavefft/wavefft.hpp>

namespace {

constexpr int width = 480, height = 300, colours = 3;
constexpr int radius = 12;
constexpr int padded_width = 512, padded_height = 320;  // at least a radius more
constexpr int frequencies_x = padded_width / 2 + 1;

using Image = std::vector<float>;

int index_of(int x, int y, int colour) { return (y * width + x) * colours + colour; }
bool in_disc(int x, int y) { return x * x + y * y <= radius * radius; }

// Coloured squares on the left, and on the right a few lights, far brighter than white.
Image scene() {
  Image image(width * height * colours);
  for (int i = 0; i < width * height * colours; ++i) {
    const int colour = i % colours, x = i / colours % width, y = i / colours / width;
    if (x < width / 2) {
      image[i] = (x / 60 + 2 * (y / 60) + colour) % 3 == 0 ? 0.9F : 0.15F;
    } else if (x % 47 == 20 && (y + x) % 61 == 30) {
      image[i] = 100.F * static_cast<float>(1 + (x + y / 61 + colour) % 3);
    }
  }
  return image;
}

Image blurred(const Image& image, float weight) {
  Image disc(padded_width * padded_height);
  for (int y = -radius; y <= radius; ++y) {
    for (int x = -radius; x <= radius; ++x) {
      if (in_disc(x, y))
        disc[(y + padded_height) % padded_height * padded_width + (x + padded_width) % padded_width] = weight;
    }
  }
  const wavefft::buffer<float> kernel(disc), pixels(image);
  const wavefft::buffer<std::complex<float>> spectrum(frequencies_x * padded_height);
  const wavefft::plan forward(wavefft::problem(wavefft_kind_real_forward, rocfft_precision_single)
                                  .add_axis(padded_width, 1, 1)
                                  .add_axis(padded_height, padded_width, frequencies_x));
  forward.execute(kernel.data(), spectrum.data());

  wavefft::problem blur(wavefft_kind_real_convolution, rocfft_precision_single, rocfft_placement_inplace);
  blur.add_axis(padded_width, colours, colours)
      .add_axis(padded_height, width * colours, width * colours)
      .add_loop(colours, 1, 1)
      .set_scale(1.0 / (padded_width * padded_height));
  for (const wavefft_side side : {wavefft_side_input, wavefft_side_output}) {
    blur.set_window(side, 0, width, 0, wavefft_storage_compact)
        .set_window(side, 1, height, 0, wavefft_storage_compact);
  }
  const wavefft::plan convolution(blur);
  convolution.execute(pixels.data(), {}, wavefft::execution_info().set_spectrum(spectrum.data()));
  return pixels.download();
}

// At the same place, by the definition.
double direct_sum(const Image& image, int index) {
  const int x = index / colours % width, y = index / colours / width;
  double sum = 0;
  for (int v = std::max(0, y - radius); v <= std::min(height - 1, y + radius); ++v) {
    for (int u = std::max(0, x - radius); u <= std::min(width - 1, x + radius); ++u) {
      if (in_disc(u - x, v - y)) sum += image[index_of(u, v, index % colours)];
    }
  }
  return sum;
}

void write_png(const char* path, const Image& top, const Image& bottom) {
  std::vector<unsigned char> bytes;
  for (const Image* image : {&top, &bottom}) {
    for (const float value : *image)
      bytes.push_back(static_cast<unsigned char>(std::lround(255 * std::clamp(value, 0.F, 1.F))));
  }
  if (stbi_write_png(path, width, 2 * height, colours, bytes.data(), 0) == 0)
    throw std::runtime_error(std::string("cannot write ") + path);
  std::cout << "Wrote " << path << '\n';
}

}  // namespace

int main() try {
  const Image image = scene();
  const auto weight = static_cast<float>(1 / direct_sum(Image(image.size(), 1), index_of(radius, radius, 0)));
  const Image result = blurred(image, weight);
  int wrong = 0;
  for (int i = 0; i < width * height * colours; ++i)
    wrong += std::abs(result[i] - weight * direct_sum(image, i)) < 1e-5 ? 0 : 1;
  write_png("blur.png", image, result);
  std::cout << wrong << " values differ from the direct sum" << (wrong == 0 ? ": PASSED\n" : ": FAILED\n");
  return wrong == 0 ? 0 : 1;
} catch (const std::exception& error) {
  std::cerr << "blur: " << error.what() << '\n';
  return 1;
}
