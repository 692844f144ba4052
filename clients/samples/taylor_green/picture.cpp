#include "samples/taylor_green/picture.h"

#include <algorithm>
#include <cmath>

#include "samples/canvas.h"

namespace {

constexpr int side = 512, left = 96, top = 48, bottom = top + side, slice_left = left + side + 48;

// 1, 2 or 5 times a power of ten, of which a range holds a few.
double tick_step(double range) {
  const double decade = std::pow(10, std::floor(std::log10(range / 4)));
  return decade * (range > 20 * decade ? 5 : range > 8 * decade ? 2 : 1);
}

void draw_curve(Canvas& canvas, const History& history) {
  const std::vector<double>& rates = history.dissipation;
  const double end = history.dt * static_cast<double>(rates.size() - 1), most = 1.1 * rates[history.peak];
  const auto column = [&](double time) { return left + static_cast<int>(side * time / end); };
  const auto row = [&](double rate) { return bottom - static_cast<int>(side * rate / most); };
  constexpr Colour grid{60, 60, 68};
  for (int tick = 0; tick * tick_step(most) <= most; ++tick) {
    canvas.box(left, row(tick * tick_step(most)), side, 1, grid);
    canvas.label(left - tick_length, row(tick * tick_step(most)), 1, tick * tick_step(most));
  }
  for (int tick = 0; tick * tick_step(end) <= end * 1.001; ++tick) {
    canvas.box(column(tick * tick_step(end)), top, 1, side, grid);
    canvas.label(column(tick * tick_step(end)), bottom + font_height, 0.3, tick * tick_step(end));
  }
  for (int dot = 0; dot < 8 * side; ++dot) {
    const double time = end * dot / (8 * side), part = std::fmod(time / history.dt, 1);
    const auto step = static_cast<size_t>(time / history.dt);
    canvas.box(column(time), row(rates[step] + part * (rates[step + 1] - rates[step])) - 1, 2, 2, heat(0.8));
  }
  canvas.label(left + side / 2, top / 2, 0.5, "Dissipation rate against time");
}

void draw_slice(Canvas& canvas, const History& history) {
  const std::vector<double>& values = history.vorticity;
  const auto n = static_cast<size_t>(std::lround(std::sqrt(values.size())));
  const double most = *std::max_element(values.begin(), values.end());  // it is as often negative
  for (int y = 0; y < side; ++y) {
    for (int x = 0; x < side; ++x) {
      const double value = values[y * n / side * n + x * n / side];
      canvas.box(slice_left + x, bottom - 1 - y, 1, 1, heat(std::sqrt(std::abs(value) / most)));
    }
  }
  canvas.label(slice_left + side / 2, top / 2, 0.5, "Vorticity through x = 0, near the peak");
  canvas.label(slice_left + side / 2, bottom + font_height, 0.5, std::round(10 * most) / 10,
               "at its brightest");
}

}  // namespace

void write_picture(const History& history, const std::string& path) {
  Canvas canvas(slice_left + side + 24, bottom + 40);
  draw_curve(canvas, history);
  draw_slice(canvas, history);
  canvas.write(path);
}
