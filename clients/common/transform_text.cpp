// Transforms to and from text.
#include <algorithm>
#include <charconv>
#include <cmath>
#include <istream>
#include <iterator>
#include <sstream>

#include "support/lines.h"
#include "transform.h"

namespace wavefft::client {
namespace {

// Each list is in the order of its enumeration.
const std::vector<std::string>& operation_names() {
  static const std::vector<std::string> names{"c2c", "c2c-inv", "r2c", "c2r", "real", "complex"};
  return names;
}
const std::vector<std::string>& precision_names() {
  static const std::vector<std::string> names{"f32", "f64", "f16"};
  return names;
}

template <class Iterator>
std::string join(Iterator first, Iterator last, const std::string& separator) {
  std::ostringstream text;
  for (Iterator value = first; value != last; ++value) text << (value == first ? "" : separator) << *value;
  return text.str();
}

[[noreturn]] void refuse(const std::string& what, const std::string& text, const std::string& expected) {
  throw std::runtime_error(what + " \"" + text + "\": expected " + expected);
}

size_t parse_choice(const std::string& what, const std::string& text, const std::vector<std::string>& names) {
  const auto found = std::find(names.begin(), names.end(), text);
  if (found == names.end()) refuse(what, text, "one of " + join(names.begin(), names.end(), ", "));
  return static_cast<size_t>(found - names.begin());
}

template <class Number>
bool parse_whole(const std::string& text, Number& value) {
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  return error == std::errc() && end == text.data() + text.size();
}

size_t parse_size(const std::string& what, const std::string& text, size_t least) {
  size_t value = 0;
  if (!parse_whole(text, value) || value < least) {
    refuse(what, text, "a whole number from " + std::to_string(least) + " to 2^64 - 1");
  }
  return value;
}

std::vector<size_t> parse_sizes(const std::string& what, const std::string& text, char separator,
                                size_t least, size_t most_values) {
  std::vector<size_t> values;
  std::istringstream parts(text + separator);
  for (std::string part; std::getline(parts, part, separator);)
    values.push_back(parse_size(what, part, least));
  if (values.size() > most_values) refuse(what, text, "at most " + std::to_string(most_values) + " values");
  return values;
}

bool parse_layout_option(const std::string& option, const std::string& name, const std::string& value,
                         Layout& layout) {
  const std::string rest = name.substr(1);
  if (rest == "s") {
    layout.strides = parse_sizes("stride", value, ',', 0, 3);
  } else if (rest == "d") {
    layout.distance = parse_size("distance", value, 0);
  } else if (rest == "off") {
    const std::vector<size_t> offsets = parse_sizes("offset", value, ',', 0, 2);
    layout.offsets = {offsets.front(), offsets.back()};
  } else if (option.substr(1) == "planar") {
    layout.planar = true;
  } else {
    return false;
  }
  return true;
}

void parse_option(const std::string& option, Transform& transform) {
  const size_t equals = option.find('=');
  const std::string name = option.substr(0, equals);
  const std::string value = equals == std::string::npos ? "" : option.substr(equals + 1);
  if (name == "batch") {
    transform.batch = parse_size("batch", value, 1);
  } else if (name == "scale") {
    if (!parse_whole(value, transform.scale) || !std::isfinite(transform.scale)) {
      refuse("scale", value, "a finite number");
    }
  } else if (option == "misalign") {
    transform.misalign = true;
  } else if ((option[0] != 'i' && option[0] != 'o') ||
             !parse_layout_option(option, name, value, option[0] == 'i' ? transform.in : transform.out)) {
    refuse("option", option,
           "batch=, is=, os=, id=, od=, ioff=, ooff=, scale=, iplanar, oplanar or misalign");
  }
}

std::vector<std::string> words_of(const std::string& line) {
  std::istringstream text(line.substr(0, line.find('#')));
  return {std::istream_iterator<std::string>(text), {}};
}

SuiteEntry parse_entry(std::vector<std::string> words) {
  std::string label;
  if (!words.empty() && words[0].size() > 1 && words[0].back() == ':') {
    label = words[0].substr(0, words[0].size() - 1);
    words.erase(words.begin());
  }
  const auto among = [&](size_t word, const std::vector<std::string>& names) {
    return word < words.size() && std::count(names.begin(), names.end(), words[word]) != 0;
  };
  const bool has_class = label.empty() && (among(1, operation_names()) || among(2, precision_names()));
  if (has_class ? words.size() != 5 : words.size() < 4) {
    refuse("problem", join(words.begin(), words.end(), " "),
           "[CLASS:] KIND PRECISION ip|op LENGTHS [OPTION...] or CLASS KIND PRECISION LENGTHS BATCH");
  }
  const size_t kind = has_class ? 1 : 0;
  Transform transform;
  transform.operation = static_cast<Operation>(parse_choice("kind", words[kind], operation_names()));
  transform.precision =
      static_cast<rocfft_precision>(parse_choice("precision", words[kind + 1], precision_names()));
  transform.lengths = parse_sizes("length", words[3], 'x', 1, 3);
  if (transform.is_transpose() && transform.lengths.size() != 2) refuse("lengths", words[3], "COLUMNSxROWS");
  if (has_class) {
    transform.batch = words[4] == "fill" ? filling_batch(transform) : parse_size("batch", words[4], 1);
  } else {
    transform.in_place = parse_choice("placement", words[2], {"op", "ip"}) == 1;
    for (size_t word = 4; word < words.size(); ++word) parse_option(words[word], transform);
  }
  // A layout that cannot be resolved is reported here, where the line is known.
  static_cast<void>(input_array(transform).bytes());
  static_cast<void>(output_array(transform).bytes());
  return {has_class ? words[0] : label, transform};
}

// The shortest text that reads back as the same number.
std::string exact(double value) {
  std::array<char, 32> text{};
  return {text.data(), std::to_chars(text.data(), text.data() + text.size(), value).ptr};
}

// Empty if they are all 0.
std::string offsets_text(const Layout& layout, const std::string& separator) {
  const auto* const end = layout.offsets.begin() + (layout.planar ? 2 : 1);
  return *std::max_element(layout.offsets.begin(), end) == 0 ? ""
                                                             : join(layout.offsets.begin(), end, separator);
}

std::string layout_options(const Layout& layout, const std::string& prefix) {
  std::string text;
  if (layout.planar) text += prefix + "planar";
  if (!layout.strides.empty())
    text += prefix + "s=" + join(layout.strides.begin(), layout.strides.end(), ",");
  if (layout.distance != 0) text += prefix + "d=" + std::to_string(layout.distance);
  if (const std::string offsets = offsets_text(layout, ","); !offsets.empty())
    text += prefix + "off=" + offsets;
  return text;
}

std::string layout_flags(const Transform& transform, const Layout& layout, const std::string& prefix) {
  std::string text;
  if (layout.planar) {
    const auto type =
        transform.is_real_fft() ? rocfft_array_type_hermitian_planar : rocfft_array_type_complex_planar;
    text += prefix + "type " + std::to_string(type);
  }
  if (!layout.strides.empty()) {
    text += prefix + "stride " + join(layout.strides.rbegin(), layout.strides.rend(), " ");
  }
  if (layout.distance != 0) text += prefix + "dist " + std::to_string(layout.distance);
  if (const std::string offsets = offsets_text(layout, " "); !offsets.empty()) {
    text += prefix + "offset " + offsets;
  }
  return text;
}

}  // namespace

Transform parse_transform(const std::string& line) { return parse_entry(words_of(line)).transform; }

std::vector<SuiteEntry> read_suite(std::istream& text, const std::string& name) {
  std::vector<SuiteEntry> entries;
  for (const auto& [number, line] : lines_of(text, name)) {
    try {
      entries.push_back(parse_entry(words_of(line)));
    } catch (const std::runtime_error& error) {
      throw std::runtime_error(name + ":" + std::to_string(number) + ": " + error.what());
    }
  }
  return entries;
}

std::string to_line(const Transform& transform) {
  std::string line = operation_names().at(static_cast<size_t>(transform.operation)) + " " +
                     precision_names().at(transform.precision) + (transform.in_place ? " ip " : " op ") +
                     join(transform.lengths.begin(), transform.lengths.end(), "x");
  if (transform.batch != 1) line += " batch=" + std::to_string(transform.batch);
  line += layout_options(transform.in, " i") + layout_options(transform.out, " o");
  if (transform.scale != 1) line += " scale=" + exact(transform.scale);
  return transform.misalign ? line + " misalign" : line;
}

std::string bench_command(const Transform& transform) {
  const auto operation = static_cast<size_t>(transform.operation);
  const std::array<const char*, 3> precisions{"single", "double", "half"};
  std::string command = "wavefft-bench";
  command += transform.is_transpose() ? " --transpose " + operation_names().at(operation)
                                      : " -t " + std::to_string(operation);
  command += " --length " + join(transform.lengths.rbegin(), transform.lengths.rend(), " ");
  command += " -b " + std::to_string(transform.batch) + " --precision " + precisions.at(transform.precision);
  if (!transform.in_place) command += " -o";
  command += layout_flags(transform, transform.in, " --i") + layout_flags(transform, transform.out, " --o");
  if (transform.scale != 1) command += " --scalefactor " + exact(transform.scale);
  return transform.misalign ? command + " --misalign" : command;
}

}  // namespace wavefft::client
