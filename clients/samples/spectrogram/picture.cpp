#include "picture.h"

#include <algorithm>
#include <cmath>

#include "samples/canvas.h"

namespace {

constexpr int plot_width = 1200, plot_height = 600, left = 96, top = 24, bottom = top + plot_height;
constexpr int legend_left = left + plot_width + 24, legend_width = 18;
constexpr int width = legend_left + legend_width + 100, height = bottom + 48;
constexpr int range_decibels = 80;

double to_mel(double hertz) { return std::log1p(hertz / 700); }
double to_hertz(double mel) { return 700 * std::expm1(mel); }
double top_hertz(const Spectrogram& data) { return data.hertz_per_bin * (data.bins - 1); }

// The magnitude between two fractional bins, in one column: interpolated, or the loudest of those it covers.
double pixel_magnitude(const Spectrogram& data, int column, double low_bin, double high_bin) {
  const size_t first = column * data.frames / plot_width;
  const size_t end = std::max(first + 1, (column + 1) * data.frames / plot_width);
  const auto magnitude = [&](size_t bin) {
    float power = 0;
    for (size_t frame = first; frame < end; ++frame)
      power = std::max(power, std::norm(data.values[bin * data.frames + frame]));
    return std::sqrt(power);
  };
  const auto below = static_cast<size_t>(low_bin);
  double result = magnitude(below) + (low_bin - below) * (magnitude(below + 1) - magnitude(below));
  for (size_t bin = below + 1; bin < high_bin && bin < data.bins; ++bin)
    result = std::max<double>(result, magnitude(bin));
  return result;
}

void draw_plot(Canvas& canvas, const Spectrogram& data) {
  const auto bin_at = [&](int row) {
    return to_hertz(to_mel(top_hertz(data)) * row / plot_height) / data.hertz_per_bin;
  };
  for (int row = 0; row < plot_height; ++row) {
    const double low_bin = bin_at(row), high_bin = bin_at(row + 1);
    for (int column = 0; column < plot_width; ++column) {
      const double magnitude = pixel_magnitude(data, column, low_bin, high_bin);
      const double level = magnitude > 0 ? 1 + 20 * std::log10(magnitude / data.peak) / range_decibels : 0;
      canvas.box(left + column, bottom - 1 - row, 1, 1, heat(level));
    }
    canvas.box(legend_left, bottom - 1 - row, legend_width, 1, heat(1.0 * row / plot_height));
  }
}

void draw_axes(Canvas& canvas, const Spectrogram& data) {
  for (int hertz = 0; hertz <= top_hertz(data) && hertz < 1000000; hertz = std::max(250, 2 * hertz)) {
    const int y = bottom - 1 - static_cast<int>((plot_height - 1) * to_mel(hertz) / to_mel(top_hertz(data)));
    canvas.box(left - tick_length, y, tick_length, 1, ink);
    canvas.label(left - 2 * tick_length, y, 1, hertz < 1000 ? hertz : hertz / 1000,
                 hertz < 1000 ? "Hz" : "kHz");
  }
  const double seconds = data.seconds_per_frame * data.frames;
  const double decade = std::pow(10, std::floor(std::log10(seconds / 2)));
  const double step = seconds < 5 * decade ? decade / 2 : seconds < 10 * decade ? decade : 2 * decade;
  for (int tick = 0; tick * step <= seconds; ++tick) {
    const int x = left + static_cast<int>((plot_width - 1) * tick * step / seconds);
    canvas.box(x, bottom, 1, tick_length, ink);
    canvas.label(x, bottom + tick_length + font_height, 0.5, tick * step, "s");
  }
  for (int decibels = 0; decibels <= range_decibels; decibels += 20) {
    canvas.label(legend_left + legend_width + tick_length, top + plot_height * decibels / range_decibels, 0,
                 -decibels, "dB");
  }
}

}  // namespace

void write_picture(const Spectrogram& spectrogram, const std::string& path) {
  Canvas canvas(width, height);
  draw_plot(canvas, spectrogram);
  draw_axes(canvas, spectrogram);
  canvas.write(path);
}
