#include "samples/canvas.h"

#include <algorithm>
#include <fstream>
#include <sstream>
#include <stdexcept>

#define STB_IMAGE_WRITE_IMPLEMENTATION
#include <stb_easy_font.h>
#include <stb_image_write.h>

Colour heat(double level) {
  constexpr std::array<Colour, 6> stops{
      {{2, 2, 10}, {45, 15, 90}, {130, 35, 115}, {215, 75, 70}, {250, 160, 35}, {255, 250, 200}}};
  const double position = std::clamp(level, 0.0, 1.0) * (stops.size() - 1);
  const size_t stop = std::min(static_cast<size_t>(position), stops.size() - 2);
  Colour colour{};
  for (size_t i = 0; i < colour.size(); ++i) {
    colour[i] =
        static_cast<uint8_t>(stops[stop][i] + (position - stop) * (stops[stop + 1][i] - stops[stop][i]));
  }
  return colour;
}

void Canvas::box(int x, int y, int columns, int rows, Colour colour) {
  for (int row = std::max(y, 0); row < std::min(y + rows, height_); ++row) {
    for (int column = std::max(x, 0); column < std::min(x + columns, width_); ++column)
      pixels_[row * width_ + column] = colour;
  }
}

void Canvas::label(int x, int y, double anchor, std::string text) {
  constexpr int font_scale = font_height / 7;
  struct Corner {
    float x, y, z;
    uint32_t colour;
  };
  std::array<std::array<Corner, 4>, 512> strokes{};
  const int count = stb_easy_font_print(0, 0, text.data(), nullptr, strokes.data(), sizeof strokes);
  const auto scaled = [](double units) { return static_cast<int>(units * font_scale); };
  x -= scaled(anchor * stb_easy_font_width(text.data()));
  for (int i = 0; i < count; ++i) {
    const Corner &from = strokes[i][0], &to = strokes[i][2];
    box(x + scaled(from.x), y - font_height / 2 + scaled(from.y), scaled(to.x - from.x),
        scaled(to.y - from.y), ink);
  }
}

void Canvas::label(int x, int y, double anchor, double value, const char* unit) {
  std::ostringstream text;
  text << value << ' ' << unit;
  label(x, y, anchor, text.str());
}

void Canvas::write(const std::string& path) const {
  // stb's own writer does not notice a full disk.
  std::ofstream file(path, std::ios::binary);
  const auto append = [](void* stream, void* bytes, int count) {
    static_cast<std::ofstream*>(stream)->write(static_cast<const char*>(bytes), count);
  };
  if (stbi_write_png_to_func(append, &file, width_, height_, 3, pixels_.data(), 3 * width_) == 0 ||
      !file.flush())
    throw std::runtime_error("cannot write " + path);
}
