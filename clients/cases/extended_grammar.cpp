// KIND PRECISION ip|op DIMENSION... [OPTION...], for the problems of wavefft.h.
#include <map>

#include "cases/grammar.h"

namespace wavefft::client::grammar {
namespace {

// The first are in the order of wavefft_transform.
constexpr std::array prefixes{"fft",  "dct1", "dct2", "dct3", "dct4",   "dst1",   "dst2",
                              "dst3", "dst4", "loop", "each", "inputs", "outputs"};
constexpr size_t loop_prefix = 9, inputs_prefix = 11;
// In the order of wavefft_values.
constexpr std::array values{"complex", "real", "imaginary"};

std::map<std::string, bool*> flags_of(Case& problem) {
  return {{"ireal", &problem.in.real},      {"oreal", &problem.out.real},
          {"full", &problem.full_spectrum}, {"accumulate", &problem.accumulates},
          {"energy", &problem.has_energy},  {"overwrite", &problem.overwrite}};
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
    for (const auto& [index, length] : resampled_) resample(problem_, problem_.dimensions[index], length);
    if (problem_.kind >= wavefft_kind_real_convolution && problem_.halved() == nullptr)
      problem_.spectrum_values = wavefft_values_real;
    pack(problem_, input, order);
    pack(problem_, output, out_order_);
    for (const Role role : {spectrum, input_factor, output_factor}) {
      if (problem_.has(role)) pack(problem_, role, spectrum_order_);
    }
    for (const auto& [place, stride] : given_strides_)
      problem_.dimensions[place.first].strides.at(place.second) = stride;
    clear_absent_strides(problem_);
    return problem_;
  }

 private:
  void read_word(const std::string& word) {
    if (const auto flags = flags_of(problem_); flags.count(word) != 0) {
      *flags.at(word) = true;
    } else if (word.rfind("to=", 0) == 0) {
      out_order_ = parse_numbers("to=", word.substr(3), ',', SIZE_MAX);
    } else if (const Words pair = split(word, '='); pair.size() == 2 && read_choice(pair[0], pair[1])) {
      return;
    } else if (!read_shared_option(word, problem_)) {
      read_dimension(word);
    }
  }

  bool read_choice(const std::string& name, const std::string& text) {
    Layout& side = name.rfind('i', 0) == 0 ? problem_.in : problem_.out;
    if (name == "iformat" || name == "oformat") {
      side.format = static_cast<Format>(parse_choice(name, text, formats));
    } else if (name == "ifactor" || name == "ofactor") {
      side.factor = static_cast<wavefft_values>(parse_choice(name, text, values));
    } else if (name == "spectrum") {
      problem_.spectrum_values = static_cast<wavefft_values>(parse_choice(name, text, values));
    } else {
      return false;
    }
    return true;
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
    dimension.is_loop = prefix >= loop_prefix;
    if (prefix >= inputs_prefix) dimension.channels_of = static_cast<Role>(prefix - inputs_prefix);
    if (!dimension.is_loop) dimension.transform = static_cast<wavefft_transform>(prefix);
    for (size_t i = 1; i < parts.size(); ++i) read_part(parts[i], dimension);
  }

  void read_part(const std::string& text, Dimension& dimension) {
    const char letter = text.empty() ? ' ' : text[0];
    if (letter == 's') return read_strides(text.substr(1), input, 3, "IN,OUT[,SPECTRUM]");
    if (letter == 'f') return read_strides(text.substr(1), input_factor, 2, "IN,OUT");
    if (letter != 'r' || dimension.is_loop) return read_window(text, dimension);
    const size_t length = resampled_[problem_.dimensions.size() - 1] =
        parse_number("resampling", text.substr(1));
    if (length == 0 || length > dimension.length) refuse("resampling", text, "a length from 1 to the axis's");
  }

  void read_strides(const std::string& text, Role first, size_t most, const char* expected) {
    std::vector<ptrdiff_t> strides = parse_numbers<ptrdiff_t>("stride", text, ',', most);
    if (strides.size() < 2) refuse("strides", text, expected);
    strides.resize(most);
    for (size_t i = 0; i < most; ++i)
      given_strides_[{problem_.dimensions.size() - 1, first + i}] = strides[i];
  }

  static void read_window(const std::string& text, Dimension& dimension) {
    if (text.find_first_of("io") != 0 || text.find('+') == std::string::npos || dimension.is_loop)
      refuse("part", text,
             "sIN,OUT[,SPECTRUM] or fIN,OUT, or for an axis iFIRST+LAST[c], oFIRST+LAST[c] or rLENGTH");
    const bool compact = text.back() == 'c';
    const auto counts = parse_numbers("window", text.substr(1, text.size() - (compact ? 2 : 1)), '+', 2);
    const size_t first = counts[0], last = counts[1];
    if (first > dimension.length || last > dimension.length - first || first + last == 0)
      refuse("window", text, "one within the length");
    dimension.windows.at(text[0] == 'i' ? input : output) = {first, last, compact};
  }

  Case problem_;
  std::vector<size_t> out_order_, spectrum_order_;
  std::map<std::pair<size_t, size_t>, ptrdiff_t> given_strides_;  // by dimension and role
  std::map<size_t, size_t> resampled_;                            // by dimension
};

}  // namespace

Case parse_extended(const Words& words) { return Parser().parse(words); }

std::string extended_details(const Case& problem) {
  std::ostringstream line;
  for (const Dimension& dimension : problem.dimensions) {
    const size_t prefix = dimension.channels_of ? inputs_prefix + *dimension.channels_of
                          : dimension.is_loop   ? loop_prefix
                                                : size_t{dimension.transform};
    line << ' ' << (prefix == 0 ? "" : prefixes.at(prefix) + std::string(":")) << dimension.length << "/s"
         << dimension.strides[input] << ',' << dimension.strides[output];
    if (problem.convolves()) line << ',' << dimension.strides[spectrum];
    if (problem.multiplies())
      line << "/f" << dimension.strides[input_factor] << ',' << dimension.strides[output_factor];
    if (dimension.resampled != 0) line << "/r" << dimension.resampled;
    for (const Role side : {input, output}) {
      const auto [first, last, compact] = dimension.windows.at(side);
      if (first + last != 0 && !problem.is_resampled(dimension, side))
        line << (side == input ? "/i" : "/o") << first << '+' << last << (compact ? "c" : "");
    }
  }
  line << (problem.in.planar ? " iplanar" : "") << (problem.out.planar ? " oplanar" : "");
  for (const auto& [side, letter] : {std::pair{&problem.in, " i"}, {&problem.out, " o"}}) {
    if (side->format) line << letter << "format=" << formats.at(static_cast<size_t>(*side->format));
    if (side->factor) line << letter << "factor=" << values.at(*side->factor);
  }
  if (problem.spectrum_values != wavefft_values_complex)
    line << " spectrum=" << values.at(problem.spectrum_values);
  Case copy = problem;
  for (const auto& [name, flag] : flags_of(copy)) line << (*flag ? " " + name : "");
  return line.str();
}

}  // namespace wavefft::client::grammar
