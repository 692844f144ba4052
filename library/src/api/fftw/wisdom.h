// Measured winners as text. docs/reference/formats.md has the format.
#pragma once

#include <functional>
#include <string>

namespace wavefft::fftw {

std::string wisdom_text();
void save_wisdom(const std::string& path);
// Takes characters from `next` up to the end of one text, or to EOF. Throws, and takes nothing, unless it is
// sound.
void read_wisdom(const std::function<int()>& next);
void load_wisdom(const std::string& path);
// The cache on disk keeps its winners.
void forget_wisdom();

}  // namespace wavefft::fftw
