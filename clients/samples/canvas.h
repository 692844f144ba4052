// The little drawing that the samples' pictures need.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

using Colour = std::array<uint8_t, 3>;
constexpr Colour paper{24, 24, 28}, ink{220, 220, 225};
constexpr int font_height = 14, tick_length = 6;

// For a level from 0 to 1, with steadily rising brightness.
Colour heat(double level);

class Canvas {
 public:
  Canvas(int width, int height)
      : width_(width), height_(height), pixels_(size_t{1} * width * height, paper) {}

  void box(int x, int y, int columns, int rows, Colour colour);
  // `anchor` is the fraction of the text that lies left of x. It is centred on y.
  void label(int x, int y, double anchor, std::string text);
  void label(int x, int y, double anchor, double value, const char* unit = "");
  // As PNG. Throws std::runtime_error.
  void write(const std::string& path) const;

 private:
  int width_, height_;
  std::vector<Colour> pixels_;
};
