// An Extended problem as one line of text.
#include <algorithm>
#include <charconv>
#include <fstream>
#include <iomanip>
#include <numeric>
#include <optional>
#include <sstream>

#include "common/extended.h"
#include "support/lines.h"

namespace wavefft::client {
namespace {

using Words = std::vector<std::string>;

constexpr std::array kinds{"forward", "inverse",  "real-forward", "real-inverse",  "copy",
                           "r2r",     "convolve", "correlate",    "real-convolve", "real-correlate"};
constexpr std::array formats{"bf16", "f16", "f32", "f64"};
constexpr std::array placements{"op", "ip"};
// The first are the values of wavefft_transform.
constexpr std::array prefixes{"fft",  "dct1", "dct2", "dct3", "dct4", "dst1",
                              "dst2", "dst3", "dst4", "loop", "each"};
constexpr size_t loop_prefix = 9, each_prefix = 10;

[[noreturn]] void refuse(const std::string& word, const std::string& wanted) {
  throw std::runtime_error("'" + word + "' is not " + wanted);
}

template <size_t count>
size_t index_in(const std::array<const char*, count>& names, const std::string& word) {
  const auto found = std::find(names.begin(), names.end(), word);
  if (found != names.end()) return found - names.begin();
  std::string all;
  for (const char* name : names) all += std::string(" ") + name;
  refuse(word, "one of" + all);
}

template <class Number>
Number number(const std::string& text) {
  Number value{};
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (error != std::errc{} || end != text.data() + text.size()) refuse(text, "a number in range");
  return value;
}

Words split(const std::string& text, char separator) {
  Words parts;
  std::istringstream stream(text + separator);
  for (std::string part; std::getline(stream, part, separator);) parts.push_back(part);
  return parts;
}

std::vector<std::pair<const char*, bool*>> flags_of(Extended& problem) {
  return {{"iplanar", &problem.planar[input]}, {"oplanar", &problem.planar[output]},
          {"ireal", &problem.real[input]},     {"oreal", &problem.real[output]},
          {"full", &problem.full_spectrum},    {"overwrite", &problem.overwrite},
          {"misalign", &problem.misalign}};
}

class Parser {
 public:
  explicit Parser(const std::string& line) {
    std::istringstream text(line.substr(0, line.find('#')));
    Words words;
    for (std::string word; text >> word;) words.push_back(word);
    if (words.size() < 4) refuse(line, "KIND PRECISION ip|op DIMENSION...");
    problem_.kind = static_cast<wavefft_kind>(index_in(kinds, words[0]));
    problem_.format = static_cast<Format>(index_in(formats, words[1]));
    problem_.in_place = index_in(placements, words[2]) == 1;
    std::for_each(words.begin() + 3, words.end(), [&](const std::string& word) { read_word(word); });
  }

  Extended finish() {
    std::vector<size_t> order(problem_.dimensions.size());
    std::iota(order.begin(), order.end(), 0);
    if (!out_order_.empty() &&
        !std::is_permutation(order.begin(), order.end(), out_order_.begin(), out_order_.end()))
      refuse("to=", "an order of the dimensions");
    pack(problem_, input, order);
    pack(problem_, output, out_order_.empty() ? order : out_order_);
    if (problem_.convolves()) pack(problem_, spectrum, in_spectrum_);
    for (size_t i = 0; i < strides_.size(); ++i) {
      Dimension& dimension = problem_.dimensions[i];
      dimension.strides = strides_[i].value_or(dimension.strides);
    }
    return problem_;
  }

 private:
  void read_word(const std::string& word) {
    for (const auto& [name, flag] : flags_of(problem_)) {
      if (word == name) return static_cast<void>(*flag = true);
    }
    const Words option = split(word, '=');
    if (option.size() == 1) return read_dimension(word);
    if (option.size() != 2 || (option[0] != "scale" && option[0] != "to")) refuse(word, "an option");
    if (option[0] == "scale") return static_cast<void>(problem_.scale = number<double>(option[1]));
    out_order_.clear();
    for (const std::string& index : split(option[1], ',')) out_order_.push_back(number<size_t>(index));
  }

  void read_dimension(const std::string& word) {
    const Words parts = split(word, '/'), head = split(parts[0], ':');
    if (head.size() > 2) refuse(word, "a dimension");
    const size_t prefix = head.size() == 2                     ? index_in(prefixes, head[0])
                          : problem_.kind == wavefft_kind_copy ? loop_prefix
                                                               : 0;
    if (prefix != loop_prefix) in_spectrum_.push_back(problem_.dimensions.size());
    Dimension& dimension = problem_.dimensions.emplace_back();
    dimension.length = number<size_t>(head.back());
    constexpr size_t most_points = size_t{1} << 40;
    if (dimension.length == 0 || dimension.length > most_points / points_) refuse(word, "a length in range");
    points_ *= dimension.length;
    dimension.is_loop = prefix == loop_prefix || prefix == each_prefix;
    if (!dimension.is_loop) dimension.transform = static_cast<wavefft_transform>(prefix);
    strides_.emplace_back();
    std::for_each(parts.begin() + 1, parts.end(),
                  [&](const std::string& part) { read_detail(part, dimension); });
  }

  void read_detail(const std::string& part, Dimension& dimension) {
    const char letter = part.empty() ? '/' : part[0];
    const bool compact = !part.empty() && part.back() == 'c';
    const Words values =
        split(part.substr(part.empty() ? 0 : 1, part.size() - (compact ? 2 : 1)), letter == 's' ? ',' : '+');
    if (letter == 's' && !compact && (values.size() == 2 || values.size() == 3)) {
      strides_.back() = {number<ptrdiff_t>(values[0]), number<ptrdiff_t>(values[1]),
                         values.size() == 3 ? number<ptrdiff_t>(values[2]) : 0};
    } else if ((letter == 'i' || letter == 'o') && values.size() == 2 && !dimension.is_loop) {
      const Kept kept{number<size_t>(values[0]), number<size_t>(values[1]), compact};
      if (kept.first > dimension.length || kept.last > dimension.length - kept.first ||
          kept.first + kept.last == 0)
        refuse(part, "a window within the length");
      dimension.windows.at(letter == 'i' ? input : output) = kept;
    } else {
      refuse(part, "sIN,OUT[,SPECTRUM], or for an axis iFIRST+LAST[c] or oFIRST+LAST[c]");
    }
  }

  Extended problem_;
  size_t points_ = 1;
  std::vector<size_t> out_order_, in_spectrum_;
  std::vector<std::optional<std::array<ptrdiff_t, 3>>> strides_;
};

}  // namespace

Extended parse_extended(const std::string& line) { return Parser(line).finish(); }

bool is_extended(const std::string& line) {
  std::string first;
  std::istringstream(line) >> first;
  return std::find(kinds.begin(), kinds.end(), first) != kinds.end();
}

std::vector<std::string> read_lines(const std::string& path) {
  std::ifstream file(path);
  std::vector<std::string> lines;
  for (TextLine& line : lines_of(file, path)) lines.push_back(std::move(line.text));
  return lines;
}

std::string to_line(const Extended& problem) {
  std::ostringstream line;
  line << kinds.at(problem.kind) << ' ' << formats.at(static_cast<size_t>(problem.format)) << ' '
       << placements.at(problem.in_place ? 1 : 0);
  for (const Dimension& dimension : problem.dimensions) {
    const size_t prefix = dimension.is_loop ? loop_prefix : size_t{dimension.transform};
    line << ' ' << (prefix == 0 ? "" : prefixes.at(prefix) + std::string(":")) << dimension.length << "/s"
         << dimension.strides[input] << ',' << dimension.strides[output];
    if (problem.convolves()) line << ',' << dimension.strides[spectrum];
    for (const Role side : {input, output}) {
      const auto [first, last, compact] = dimension.windows.at(side);
      if (first + last != 0)
        line << (side == input ? "/i" : "/o") << first << '+' << last << (compact ? "c" : "");
    }
  }
  Extended copy = problem;
  for (const auto& [name, flag] : flags_of(copy)) line << (*flag ? std::string(" ") + name : "");
  if (problem.scale != 1) line << " scale=" << std::setprecision(17) << problem.scale;
  return line.str();
}

}  // namespace wavefft::client
