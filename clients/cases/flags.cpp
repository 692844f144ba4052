#include "cases/flags.h"

#include "cases/grammar.h"

namespace wavefft::client {
namespace {

void add_side(CLI::App& group, SideFlags& flags, const std::string& prefix, const std::string& side) {
  group
      .add_option(prefix + "type", flags.type,
                  side + " array type: 0 interleaved, 1 planar, 2 real, 3 Hermitian, 4 Hermitian planar")
      ->check(CLI::Range(0, 5));
  group.add_option(prefix + "stride", flags.strides, side + " strides, slowest first")
      ->expected(1, 3)
      ->check(whole_number());
  group.add_option(prefix + "dist", flags.distance, side + " distance between batch entries")
      ->check(whole_number());
  group.add_option(prefix + "offset", flags.offsets, side + " offset; two if planar")
      ->expected(1, 2)
      ->check(whole_number());
}

Layout layout_of(const SideFlags& flags) {
  const auto& [type, strides, offsets, distance] = flags;
  const bool planar = type == rocfft_array_type_complex_planar || type == rocfft_array_type_hermitian_planar;
  return {
      {strides.rbegin(), strides.rend()}, distance, {offsets.front(), planar ? offsets.back() : 0}, planar};
}

void check_type(const SideFlags& flags, const std::string& flag, rocfft_array_type needed) {
  if (flags.type == rocfft_array_type_unset || flags.type == needed) return;
  throw std::runtime_error(flag + " " + std::to_string(flags.type) + " does not suit this transform; " +
                           std::to_string(needed) + " would");
}

}  // namespace

const CLI::Validator& whole_number() {
  static const auto check = CLI::Range(int64_t{0}, INT64_MAX).description("");
  return check;
}

void ProblemFlags::add_to(CLI::App& group) {
  group.add_option("-b,--batchSize", batch, "Batch size")->check(whole_number());
  auto* type_flag = group
                        .add_option("-t,--transformType", type,
                                    "0 complex forward, 1 complex inverse, 2 real forward, 3 real inverse")
                        ->check(CLI::Range(0, 3));
  group.add_option("--transpose", transpose, "Transpose ROWS x COLUMNS out of place, instead of an FFT")
      ->check(CLI::IsMember({"real", "complex"}))
      ->excludes(type_flag);
  auto* precision_flag =
      group.add_option("--precision", precision)->check(CLI::IsMember({"single", "double", "half"}));
  group.add_flag("--double", is_double, "The same as --precision double")->excludes(precision_flag);
  group.add_flag("-o,--notInPlace", out_of_place, "Out of place");
  add_side(group, in, "--i", "Input");
  add_side(group, out, "--o", "Output");
  group.add_option("--scalefactor", given.scale, "Multiplies the output");
  group.add_flag("--misalign", given.misalign, "Start the buffers one scalar past a 16-byte boundary");
}

Case ProblemFlags::to_case(const std::vector<size_t>& lengths) const {
  Case problem = given;
  problem.kind = transpose.empty() ? static_cast<wavefft_kind>(type) : wavefft_kind_copy;
  problem.format = is_double || precision == "double" ? Format::f64
                   : precision == "half"              ? Format::f16
                                                      : Format::f32;
  problem.in_place = !out_of_place && transpose.empty();
  problem.in = layout_of(in);
  problem.out = layout_of(out);
  problem.in.real = problem.out.real = transpose == "real";
  problem = reshaped(problem, {lengths.rbegin(), lengths.rend()}, batch);
  check_type(in, "--itype", problem.array_type(input));
  check_type(out, "--otype", problem.array_type(output));
  return problem;
}

Case grammar::parse_command(const Words& words) {
  CLI::App app;
  ProblemFlags flags;
  std::vector<size_t> lengths;
  app.add_option("--length", lengths)->expected(1, 3)->check(whole_number())->required();
  flags.add_to(app);
  app.parse(Words(words.rbegin(), words.rend() - 1));
  return flags.to_case(lengths);
}

}  // namespace wavefft::client
