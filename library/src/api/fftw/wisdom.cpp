#include "api/fftw/wisdom.h"

#include <charconv>
#include <filesystem>
#include <fstream>

#include "cache/store.h"
#include "support/error.h"
#include "support/lines.h"

namespace wavefft::fftw {
namespace {

constexpr std::string_view winners = "measured ", opening = "(wavefft-wisdom", of_fftw = "(fftw-";

std::string bytes_of(const std::string& digits) {
  std::string bytes;
  for (size_t i = 0; i < digits.size(); i += 2) {
    const char* const end = digits.data() + std::min(i + 2, digits.size());
    unsigned char byte = 0;
    require(std::from_chars(&digits[i], end, byte, 16).ptr == &digits[i] + 2, Fault::argument,
            "the wisdom has \"", digits.substr(i, 2), "\" where two hexadecimal digits belong");
    bytes += static_cast<char>(byte);
  }
  return bytes;
}

}  // namespace

std::string wisdom_text() {
  constexpr size_t bytes_in_a_line = 48;
  const std::string bytes = serialize_store(winners);
  std::string text = concat(opening, " 1");
  for (size_t i = 0; i < bytes.size(); ++i) {
    if (i % bytes_in_a_line == 0) text += '\n';
    for (const int shift : {4, 0})
      text += "0123456789abcdef"[static_cast<unsigned char>(bytes[i]) >> shift & 15];
  }
  return text + "\n)\n";
}

// A program that ran on FFTW before would otherwise write over what that has measured.
void save_wisdom(const std::string& path) {
  std::string first_word;
  if (std::filesystem::is_regular_file(path)) std::ifstream(path) >> first_word;
  require(!starts_with(first_word, of_fftw), Fault::argument, path, " has FFTW's own wisdom, which is kept");
  const std::string text = wisdom_text();
  std::ofstream file(path);
  require(static_cast<bool>(file << text << std::flush), Fault::failure, "cannot write ", path);
}

void read_wisdom(const std::function<int()>& next) {
  constexpr size_t most_bytes = size_t{1} << 28;
  std::string text;
  for (int letter = 0; letter != ')' && text.size() < most_bytes && (letter = next()) != EOF;)
    text += static_cast<char>(letter);
  std::istringstream stream(text);
  std::stringstream words;
  for (const TextLine& line : lines_of(stream, "the wisdom")) words << line.text << ' ';
  std::string name, version, digits;
  words >> name >> version;
  require(!starts_with(name, of_fftw), Fault::argument,
          "this is FFTW's own wisdom, which wavefft cannot use");
  require(name == opening, Fault::argument, "the wisdom does not start with \"", opening, '"');
  require(version == "1", Fault::argument, "the wisdom has version \"", version, "\", but only 1 is known");
  for (std::string word; words >> word;) digits += word;
  require(!digits.empty() && digits.back() == ')', Fault::argument,
          "the wisdom ends before its closing bracket");
  digits.pop_back();
  merge_into_store(bytes_of(digits), winners);
}

void load_wisdom(const std::string& path) {
  std::ifstream file(path);
  require(file.is_open(), Fault::argument, "cannot open ", path);
  read_wisdom([&] { return file.get(); });
}

void forget_wisdom() { forget_in_memory(winners); }

}  // namespace wavefft::fftw
