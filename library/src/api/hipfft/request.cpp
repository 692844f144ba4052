#include "api/hipfft/request.h"

#include "problem/validate.h"

namespace wavefft {
namespace {

using Element = std::pair<Precision, Storage>;

// HIP_R_16BF and HIP_C_16BF, which early releases of HIP lack.
constexpr int real_bfloat16 = 14, complex_bfloat16 = 15;

std::optional<Element> element_of(int type) {
  switch (type) {
    case real_bfloat16: return Element{Precision::bf16, Storage::real};
    case HIP_R_16F: return Element{Precision::f16, Storage::real};
    case HIP_R_32F: return Element{Precision::f32, Storage::real};
    case HIP_R_64F: return Element{Precision::f64, Storage::real};
    case complex_bfloat16: return Element{Precision::bf16, Storage::interleaved};
    case HIP_C_16F: return Element{Precision::f16, Storage::interleaved};
    case HIP_C_32F: return Element{Precision::f32, Storage::interleaved};
    case HIP_C_64F: return Element{Precision::f64, Storage::interleaved};
    default: return std::nullopt;
  }
}

void check_sizes(const std::vector<int64_t>& lengths, int64_t batch) {
  size_t elements = 1;
  for (const int64_t length : lengths) {
    require(length > 0, Fault::dimensions, "a length is ", length, ", but must be at least 1");
    elements = saturated_product(elements, length);
  }
  require(batch >= 0, Fault::dimensions, "batch is ", batch, ", but must not be negative");
  require(saturated_product(elements, batch) <= max_elements, Fault::dimensions, "the lengths, ",
          spaced(lengths), ", and the batch, ", batch, ", make more than the limit of 2^40 elements");
}

// Sets one side's strides in a problem whose axes are fastest first.
void set_strides(Problem& problem, const HipfftRequest& request, bool is_input) {
  const HipfftRequest::Layout& layout = is_input ? request.in : request.out;
  const Storage storage = is_input ? request.type.in : request.type.out;
  const auto member = is_input ? &Axis::in_stride : &Axis::out_stride;
  const std::string side = is_input ? "the input's " : "the output's ";
  const bool is_packed = layout.embed.empty();
  size_t stride = is_packed ? 1 : layout.stride;
  for (size_t index = 0; index < problem.axes.size(); ++index) {
    Axis& axis = problem.axes[index];
    axis.*member = checked_step(stride, axis.length > 1, Fault::strides, side + "stride");
    const size_t position = problem.axes.size() - 1 - index;
    int64_t extent = extent_of(axis.length, axis.kind, storage);
    if (index == 0 && storage == Storage::real && problem.in_place) extent = 2 * (axis.length / 2 + 1);
    stride = saturated_product(stride, is_packed || position == 0 ? extent : layout.embed[position]);
  }
  const size_t distance = is_packed || layout.distance == 0 ? stride : layout.distance;
  problem.loops[0].*member = checked_step(distance, request.batch > 1, Fault::distance, side + "distance");
}

}  // namespace

Problem problem_of(const HipfftRequest& request, Kind kind, bool in_place, double scale) {
  Problem problem;
  problem.kind = kind;
  problem.precision = request.type.precision;
  problem.in_place = in_place;
  problem.scale = scale;
  problem.in.storage = request.type.in;
  problem.out.storage = request.type.out;
  for (auto length = request.lengths.rbegin(); length != request.lengths.rend(); ++length)
    problem.axes.push_back({*length});
  if (request.type.is_real()) problem.axes[0].kind = AxisKind::halved;
  problem.loops.push_back({std::max<int64_t>(1, request.batch)});
  set_strides(problem, request, true);
  set_strides(problem, request, false);
  validate(problem);
  return problem;
}

HipfftType type_of(int type) {
  constexpr Storage real = Storage::real, complex = Storage::interleaved;
  switch (type) {
    case HIPFFT_R2C: return {Precision::f32, real, complex};
    case HIPFFT_C2R: return {Precision::f32, complex, real};
    case HIPFFT_C2C: return {Precision::f32, complex, complex};
    case HIPFFT_D2Z: return {Precision::f64, real, complex};
    case HIPFFT_Z2D: return {Precision::f64, complex, real};
    case HIPFFT_Z2Z: return {Precision::f64, complex, complex};
    default: fail(Fault::unsupported, "type is ", type, ", which is not a hipfftType");
  }
}

HipfftType type_of(const DataTypes& types) {
  const std::optional<Element> in = element_of(types.input), out = element_of(types.output);
  require(in.has_value(), Fault::unsupported, "inputType is ", types.input,
          ", but must be real or complex in bfloat16, half, single or double precision");
  require(out && out->first == in->first, Fault::argument, "outputType is ", types.output,
          ", which does not have the input's precision");
  require(in->second != Storage::real || out->second != Storage::real, Fault::argument,
          "inputType and outputType are both real");
  require(element_of(types.execution) == Element{in->first, Storage::interleaved}, Fault::argument,
          "executionType is ", types.execution, ", but must be complex in the input's precision");
  return {in->first, in->second, out->second};
}

HipfftRequest PackedArguments::checked() const {
  const std::vector<int64_t> lengths(n.begin(), n.begin() + rank);
  check_sizes(lengths, batch);
  return {type_of(type), lengths, batch, {}, {}};
}

// The order of the checks decides which status a call with several faults gets, and is hipFFT's.
template <class Int, class Type>
HipfftRequest ManyArguments<Int, Type>::checked() const {
  const HipfftType checked_type = type_of(type);
  require((inembed == nullptr) == (onembed == nullptr), Fault::argument, "only ",
          inembed == nullptr ? "inembed" : "onembed", " is NULL");
  for (const auto& [name, value] : {std::pair<const char*, Int>{"rank", rank},
                                    {"istride", istride},
                                    {"idist", idist},
                                    {"ostride", ostride},
                                    {"odist", odist}}) {
    require(value >= 0, Fault::argument, name, " is ", value, ", but must not be negative");
  }
  require(rank <= 3, Fault::strides, "rank is ", rank, ", but must be 1, 2 or 3");
  require(rank != 0, Fault::dimensions, "rank is 0, but must be 1, 2 or 3");
  HipfftRequest request{
      checked_type, {not_null(n, "n"), n + rank}, batch, {{}, istride, idist}, {{}, ostride, odist}};
  for (int index = 0; index < rank; ++index)
    require(n[index] >= 0, Fault::argument, "n[", index, "] is ", n[index], ", but must not be negative");
  for (int index = 0; index < rank && inembed != nullptr; ++index) {
    require(inembed[index] >= 0 && onembed[index] >= 0, Fault::dimensions, "inembed[", index,
            "] and onembed[", index, "] are ", inembed[index], " and ", onembed[index],
            ", but must not be negative");
    request.in.embed.push_back(inembed[index]);
    request.out.embed.push_back(onembed[index]);
  }
  check_sizes(request.lengths, batch);
  return request;
}

template struct ManyArguments<int>;
template struct ManyArguments<long long>;
template struct ManyArguments<long long, DataTypes>;

std::vector<Kind> HipfftType::kinds() const {
  if (!is_real()) return {Kind::complex_forward, Kind::complex_inverse};
  return {in == Storage::real ? Kind::real_forward : Kind::real_inverse};
}

std::vector<Problem> variants_of(const HipfftRequest& request, double scale) {
  std::vector<Problem> variants;
  for (const Kind kind : request.batch != 0 ? request.type.kinds() : std::vector<Kind>()) {
    for (const bool in_place : {false, true}) {
      try {
        variants.push_back(problem_of(request, kind, in_place, scale));
      } catch (const Error&) {
        if (!in_place) throw;  // a layout that is sound in place is sound out of place too
      }
    }
  }
  return variants;
}

}  // namespace wavefft
