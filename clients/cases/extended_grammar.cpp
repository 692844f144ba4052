// KIND PRECISION ip|op DIMENSION... [OPTION...], for the problems of wavefft.h.
#include <map>

#include "cases/grammar.h"

namespace wavefft::client::grammar {
namespace {

// The first are in the order of wavefft_transform.
constexpr std::array prefixes{"fft",  "dct1", "dct2", "dct3", "dct4", "dst1",
                              "dst2", "dst3", "dst4", "loop", "each"};
constexpr size_t loop_prefix = 9, each_prefix = 10;

std::map<std::string, bool*> flags_of(Case& problem) {
  return {{"ireal", &problem.in.real},
          {"oreal", &problem.out.real},
          {"full", &problem.full_spectrum},
          {"overwrite", &problem.overwrite}};
}

class Parser {
 public:
  Case parse(const Words& words) {
    problem_.extended = true;
    problem_.kind = static_cast<wavefft_kind>(parse_choice("kind", words[0], extended_kinds));
    problem_.format = static_cast<Format>(parse_choice("precision", words[1], formats));
    problem_.in_place = parse_in_place(words[2]);
    for (size_t i = 3; i < words.size(); ++i) read_word(words[i]);

    const std::vector<size_t> order = natural_order(problem_.dimensions.size());
    if (out_order_.empty()) out_order_ = order;
    if (!std::is_permutation(order.begin(), order.end(), out_order_.begin(), out_order_.end()))
      refuse("to=", join(out_order_, ","), "an order of the dimensions");
    pack(problem_, input, order);
    pack(problem_, output, out_order_);
    if (problem_.convolves()) pack(problem_, spectrum, spectrum_order_);
    for (const auto& [index, strides] : given_strides_) problem_.dimensions[index].strides = strides;
    return problem_;
  }

 private:
  void read_word(const std::string& word) {
    if (const auto flags = flags_of(problem_); flags.count(word) != 0) {
      *flags.at(word) = true;
    } else if (word.rfind("to=", 0) == 0) {
      out_order_ = parse_numbers("to=", word.substr(3), ',', SIZE_MAX);
    } else if (!read_shared_option(word, problem_)) {
      read_dimension(word);
    }
  }

  void read_dimension(const std::string& word) {
    const Words parts = split(word, '/'), head = split(parts[0], ':');
    if (head.size() > 2 || word.find('=') != std::string::npos)
      refuse("word", word, "a dimension or an option");
    const size_t usual = problem_.is_copy() ? loop_prefix : 0;
    const size_t prefix = head.size() == 2 ? parse_choice("prefix", head[0], prefixes) : usual;
    if (prefix != loop_prefix) spectrum_order_.push_back(problem_.dimensions.size());
    const size_t length = parse_number("length", head.back());
    if (length == 0 || length > (size_t{1} << 40) / (problem_.points() * problem_.batch()))
      refuse("length", head.back(), "at least 1, and at most 2^40 points in all");
    Dimension& dimension = problem_.dimensions.emplace_back();
    dimension.length = length;
    dimension.is_loop = prefix == loop_prefix || prefix == each_prefix;
    if (!dimension.is_loop) dimension.transform = static_cast<wavefft_transform>(prefix);
    for (size_t i = 1; i < parts.size(); ++i)
      parts[i].rfind('s', 0) == 0 ? read_strides(parts[i].substr(1)) : read_window(parts[i], dimension);
  }

  void read_strides(const std::string& text) {
    const std::vector<ptrdiff_t> strides = parse_numbers<ptrdiff_t>("stride", text, ',', 3);
    if (strides.size() < 2) refuse("strides", text, "IN,OUT[,SPECTRUM]");
    given_strides_[problem_.dimensions.size() - 1] = {strides[0], strides[1],
                                                      strides.size() == 3 ? strides[2] : 0};
  }

  static void read_window(const std::string& text, Dimension& dimension) {
    if (text.find_first_of("io") != 0 || text.find('+') == std::string::npos || dimension.is_loop)
      refuse("part", text, "sIN,OUT[,SPECTRUM], or for an axis iFIRST+LAST[c] or oFIRST+LAST[c]");
    const bool compact = text.back() == 'c';
    const auto counts = parse_numbers("window", text.substr(1, text.size() - (compact ? 2 : 1)), '+', 2);
    const size_t first = counts[0], last = counts[1];
    if (first > dimension.length || last > dimension.length - first || first + last == 0)
      refuse("window", text, "one within the length");
    dimension.windows.at(text[0] == 'i' ? input : output) = {first, last, compact};
  }

  Case problem_;
  std::vector<size_t> out_order_, spectrum_order_;
  std::map<size_t, std::array<ptrdiff_t, 3>> given_strides_;  // by dimension
};

}  // namespace

Case parse_extended(const Words& words) { return Parser().parse(words); }

std::string extended_details(const Case& problem) {
  std::ostringstream line;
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
  line << (problem.in.planar ? " iplanar" : "") << (problem.out.planar ? " oplanar" : "");
  Case copy = problem;
  for (const auto& [name, flag] : flags_of(copy)) line << (*flag ? " " + name : "");
  return line.str();
}

}  // namespace wavefft::client::grammar
