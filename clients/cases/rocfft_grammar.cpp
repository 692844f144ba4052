// KIND PRECISION ip|op LENGTHS [OPTION...], where the options are rocFFT's arguments.
#include "cases/grammar.h"

namespace wavefft::client::grammar {
namespace {

size_t parse_count(const std::string& what, const std::string& text) {
  const size_t count = parse_number(what, text);
  if (count == 0) refuse(what, text, "at least 1");
  return count;
}

Case parse_shape(const std::string& kind_name, const std::string& precision, const std::string& shape) {
  Case problem;
  const size_t kind = parse_choice("kind", kind_name, rocfft_kinds);
  problem.kind = static_cast<wavefft_kind>(std::min<size_t>(kind, wavefft_kind_copy));
  problem.in.real = problem.out.real = kind_name == "real";
  problem.format = static_cast<Format>(parse_choice("precision", precision, formats));
  if (problem.format == Format::bf16) refuse("precision", precision, "f16, f32 or f64 with this kind");
  std::vector<size_t> lengths;
  for (const std::string& length : split(shape, 'x')) lengths.push_back(parse_count("length", length));
  if (lengths.size() > 3) refuse("length", shape, "at most 3 values");
  if (problem.is_transpose() && lengths.size() != 2) refuse("lengths", shape, "COLUMNSxROWS");
  return reshaped(problem, lengths, 1);
}

void read_option(const std::string& word, Case& problem) {
  const size_t equals = word.find('=');
  const std::string name = word.substr(0, equals);
  const std::string value = equals == std::string::npos ? "" : word.substr(equals + 1);
  Layout& layout = word[0] == 'i' ? problem.in : problem.out;
  if (name == "batch") {
    problem.dimensions.back().length = parse_count("batch", value);
  } else if (name == "is" || name == "os") {
    layout.strides = parse_numbers("stride", value, ',', 3);
  } else if (name == "id" || name == "od") {
    layout.distance = parse_number("distance", value);
  } else if (name == "ioff" || name == "ooff") {
    const std::vector<size_t> offsets = parse_numbers("offset", value, ',', 2);
    layout.offsets = {offsets.front(), offsets.back()};
  } else if (!read_shared_option(word, problem)) {
    refuse("option", word, "batch=, is=, os=, id=, od=, ioff=, ooff=, scale=, iplanar, oplanar or misalign");
  }
}

std::string layout_options(const Layout& layout, const std::string& prefix) {
  std::string text = layout.planar ? prefix + "planar" : "";
  if (!layout.strides.empty()) text += prefix + "s=" + join(layout.strides, ",");
  if (layout.distance != 0) text += prefix + "d=" + std::to_string(layout.distance);
  const std::vector offsets(layout.offsets.begin(), layout.offsets.begin() + (layout.planar ? 2 : 1));
  if (offsets.front() != 0 || offsets.back() != 0) text += prefix + "off=" + join(offsets, ",");
  return text;
}

}  // namespace

Case parse_rocfft(const Words& words) {
  Case problem = parse_shape(words[0], words[1], words[3]);
  problem.in_place = parse_in_place(words[2]);
  for (size_t i = 4; i < words.size(); ++i) read_option(words[i], problem);
  return resolved(problem);
}

Case parse_packed(const Words& words) {
  const Case problem = parse_shape(words[1], words[2], words[3]);
  if (words[4] == "fill") return with_filling_batch(problem);
  return reshaped(problem, problem.lengths(), parse_count("batch", words[4]));
}

std::string rocfft_details(const Case& problem) {
  const std::string batch = problem.batch() == 1 ? "" : " batch=" + std::to_string(problem.batch());
  return " " + join(problem.lengths(), "x") + batch + layout_options(problem.in, " i") +
         layout_options(problem.out, " o");
}

}  // namespace wavefft::client::grammar
