#include "bench/token.h"

#include <regex>
#include <sstream>

#include "cases/grammar.h"

namespace wavefft::bench {
namespace {

using namespace client;
using grammar::parse_choice, grammar::parse_numbers;

// Each list is in the order of its enumeration.
constexpr std::array kinds{"complex_forward", "complex_inverse", "real_forward", "real_inverse"};
constexpr std::array precisions{"single", "double", "half"};
constexpr std::array array_types{"CI", "CP", "R", "HI", "HP"};

std::string slowest_first(const std::vector<size_t>& values) {
  std::string text;
  for (const size_t value : values) text.insert(0, "_" + std::to_string(value));
  return text;
}

std::vector<size_t> fastest_first(const std::string& text) {
  const std::vector<size_t> values = parse_numbers("--token", text.substr(1), '_', 3);
  return {values.rbegin(), values.rend()};
}

}  // namespace

std::string to_token(const Case& problem) {
  const Array in = array_of(problem, input), out = array_of(problem, output);
  std::ostringstream token;
  token << kinds.at(static_cast<size_t>(problem.kind)) << "_len" << slowest_first(problem.lengths()) << '_'
        << precisions.at(problem.precision()) << (problem.in_place ? "_ip" : "_op") << "_batch_"
        << problem.batch() << "_istride" << slowest_first(in.strides) << '_'
        << array_types.at(problem.array_type(input)) << "_ostride" << slowest_first(out.strides) << '_'
        << array_types.at(problem.array_type(output)) << "_idist_" << in.distance << "_odist_" << out.distance
        << "_ioffset_" << problem.in.offsets[0] << '_' << problem.in.offsets[1] << "_ooffset_"
        << problem.out.offsets[0] << '_' << problem.out.offsets[1];
  return token.str();
}

Case parse_token(const std::string& token) {
  const std::string number = R"(_(\d{1,19}))", numbers = R"(((?:_\d{1,19}){1,3}))";
  const std::string offsets = R"(((?:_\d{1,19}){1,2}))", type = "_(CI|CP|R|HI|HP)";
  const std::regex form("((?:complex|real)_(?:forward|inverse))_len" + numbers +
                        "_(single|double|half)_(ip|op)_batch" + number + "_istride" + numbers + type +
                        "_ostride" + numbers + type + "_idist" + number + "_odist" + number + "_ioffset" +
                        offsets + "_ooffset" + offsets);
  std::smatch field;
  if (!std::regex_match(token, field, form)) {
    throw std::runtime_error("--token " + token +
                             " is not of the form complex_forward_len_64_single_ip_batch_1_"
                             "istride_1_CI_ostride_1_CI_idist_64_odist_64_ioffset_0_0_ooffset_0_0");
  }
  const auto layout = [&](size_t side) {
    const std::vector<size_t> reversed_offsets = fastest_first(field[12 + side]);
    return Layout{fastest_first(field[6 + 2 * side]),
                  std::stoull(field[10 + side]),
                  {reversed_offsets.back(), reversed_offsets.front()},
                  field.str(7 + 2 * side).back() == 'P'};
  };
  Case problem;
  problem.kind = static_cast<wavefft_kind>(parse_choice("kind", field[1], kinds));
  problem.format =
      std::array{Format::f32, Format::f64, Format::f16}.at(parse_choice("precision", field[3], precisions));
  problem.in_place = field[4] == "ip";
  problem.in = layout(0);
  problem.out = layout(1);
  problem = reshaped(problem, fastest_first(field[2]), std::stoull(field[5]));
  if (field[7] != array_types.at(problem.array_type(input)) ||
      field[9] != array_types.at(problem.array_type(output))) {
    throw std::runtime_error("--token: " + field.str(1) + " does not take " + field.str(7) + " to " +
                             field.str(9));
  }
  return problem;
}

}  // namespace wavefft::bench
