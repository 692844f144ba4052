// From hipFFT's arguments to Problems.

#include "api/common/problem_text.h"
#include "api/hipfft/handle.h"
#include "problem/validate.h"

namespace wavefft {
namespace {

void check_sizes(const std::vector<int64_t>& lengths, int64_t batch) {
  size_t elements = 1;
  for (const int64_t length : lengths) {
    require(length > 0, Fault::dimensions, "a length is ", length, ", but must be at least 1");
    elements = saturated_product(elements, length);
  }
  require(batch > 0, Fault::dimensions, "batch is ", batch, ", but must be at least 1");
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

Problem to_problem(const HipfftRequest& request, Kind kind, bool in_place, double scale) {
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
  problem.loops.push_back({request.batch});
  set_strides(problem, request, true);
  set_strides(problem, request, false);
  validate(problem);
  return problem;
}

std::string parameters(const Problem& problem) {
  std::string text = concat("interface: hipFFT\nprecision: ", precision_name(problem.precision),
                            "\ntransform type: ", name_of(static_cast<rocfft_transform_type>(problem.kind)),
                            "\nresult placement: ", problem.in_place ? "inplace" : "notinplace",
                            "\nscale factor: ", exact_text(problem.scale), "\n");
  return text + axes_text(problem);
}

}  // namespace

HipfftType type_of(const hipfftType& type) {
  constexpr Storage real = Storage::real, complex = Storage::interleaved;
  switch (const int raw = raw_value(type)) {
    case HIPFFT_R2C: return {Precision::f32, real, complex};
    case HIPFFT_C2R: return {Precision::f32, complex, real};
    case HIPFFT_C2C: return {Precision::f32, complex, complex};
    case HIPFFT_D2Z: return {Precision::f64, real, complex};
    case HIPFFT_Z2D: return {Precision::f64, complex, real};
    case HIPFFT_Z2Z: return {Precision::f64, complex, complex};
    default: fail(Fault::unsupported, "type is ", raw, ", which is not a hipfftType");
  }
}

HipfftRequest packed_request(const std::vector<int64_t>& lengths, const hipfftType& type, int batch) {
  check_sizes(lengths, batch);
  return {type_of(type), lengths, batch, {}, {}};
}

// The order of the checks decides which status a call with several faults gets, and is hipFFT's.
template <class Int>
HipfftRequest many_request(HipfftType type, int rank, const Int* n, const Int* inembed, Int istride,
                           Int idist, const Int* onembed, Int ostride, Int odist, Int batch) {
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
      type, {not_null(n, "n"), n + rank}, batch, {{}, istride, idist}, {{}, ostride, odist}};
  for (int index = 0; index < rank; ++index)
    require(n[index] >= 0, Fault::argument, "n[", index, "] is ", n[index], ", but must not be negative");
  for (int index = 0; index < rank && inembed != nullptr; ++index) {
    require(inembed[index] > 0 && onembed[index] > 0, Fault::dimensions, "inembed[", index, "] and onembed[",
            index, "] are ", inembed[index], " and ", onembed[index], ", but must be at least 1");
    request.in.embed.push_back(inembed[index]);
    request.out.embed.push_back(onembed[index]);
  }
  check_sizes(request.lengths, batch);
  return request;
}

template HipfftRequest many_request(HipfftType, int, const int*, const int*, int, int, const int*, int, int,
                                    int);
template HipfftRequest many_request(HipfftType, int, const long long*, const long long*, long long, long long,
                                    const long long*, long long, long long, long long);

std::vector<DescribedProblem> variants_of(const HipfftRequest& request, double scale) {
  std::vector<Kind> kinds{Kind::complex_forward, Kind::complex_inverse};
  if (request.type.is_real())
    kinds = {request.type.in == Storage::real ? Kind::real_forward : Kind::real_inverse};
  std::vector<DescribedProblem> variants;
  for (const Kind kind : kinds) {
    for (const bool in_place : {false, true}) {
      try {
        const Problem problem = to_problem(request, kind, in_place, scale);
        variants.push_back({problem, parameters(problem)});
      } catch (const Error&) {
        if (!in_place) throw;  // a layout that is sound in place is sound out of place too
      }
    }
  }
  return variants;
}

}  // namespace wavefft
