#include <algorithm>
#include <numeric>

#include "api/common/log.h"
#include "engine/engine.h"

using namespace wavefft;

// This interface accepts any request at creation, and reports what is not implemented at execution.
struct rocfft_transpose_plan_t {
  std::unique_ptr<const Executable> executable;
  std::string refusal;  // why there is none
};

struct rocfft_transpose_description_t {
  std::vector<size_t> permutation;  // empty for the default
};

struct rocfft_transpose_execution_info_t : Loan {};

namespace {

using Status = rocfft_transpose_status;

struct Layout {
  const size_t* strides;
  size_t distance;
};

// For each of the output's dimensions, the input's.
std::vector<size_t> permutation_of(const rocfft_transpose_description* description, size_t dimensions) {
  if (description != nullptr && *description != nullptr && !(*description)->permutation.empty()) {
    const std::vector<size_t>& given = (*description)->permutation;
    require(given.size() == dimensions, Fault::dimensions, "dimensions is ", dimensions,
            ", but the description permutes ", given.size());
    return given;
  }
  std::vector<size_t> reversal(dimensions);
  std::iota(reversal.rbegin(), reversal.rend(), 0);
  return reversal;
}

std::vector<Axis> transpose_loops(const size_t* lengths, const std::vector<size_t>& permutation, Layout in,
                                  Layout out, size_t batch) {
  std::vector<Axis> loops;
  for (size_t to = 0; to < permutation.size(); ++to) {
    const size_t from = permutation[to];
    const int64_t length = checked_count(lengths[from], concat("lengths[", from, "]"));
    loops.push_back(
        {length, checked_step(in.strides[from], length > 1, Fault::strides, concat("in_stride[", from, "]")),
         checked_step(out.strides[to], length > 1, Fault::strides, concat("out_stride[", to, "]"))});
  }
  const size_t last = permutation.size() - 1;
  if (in.distance == 0) in.distance = saturated_product(lengths[last], in.strides[last]);
  if (out.distance == 0) out.distance = saturated_product(lengths[permutation[last]], out.strides[last]);
  loops.push_back({checked_count(batch, "number_of_transforms"),
                   checked_step(in.distance, batch > 1, Fault::distance, "in_dist"),
                   checked_step(out.distance, batch > 1, Fault::distance, "out_dist")});
  return loops;
}

Problem copy_problem(rocfft_transpose_precision precision, rocfft_transpose_array_type type,
                     rocfft_transpose_placement placement, std::vector<Axis> loops) {
  constexpr std::array<std::pair<Storage, Storage>, 5> storages{{{Storage::interleaved, Storage::interleaved},
                                                                 {Storage::interleaved, Storage::planar},
                                                                 {Storage::planar, Storage::planar},
                                                                 {Storage::planar, Storage::interleaved},
                                                                 {Storage::real, Storage::real}}};
  Problem problem;
  problem.kind = Kind::copy;
  problem.precision = precision == rocfft_transpose_precision_double ? Precision::f64 : Precision::f32;
  problem.in_place = placement == rocfft_transpose_placement_inplace;
  require(static_cast<size_t>(type) < storages.size(), Fault::unsupported, "array_type is ", name_of(type),
          ", which is not supported");
  std::tie(problem.in.storage, problem.out.storage) = storages.at(type);
  problem.loops = std::move(loops);
  return problem;
}

const Executable& executable_of(rocfft_transpose_plan plan) {
  if (!not_null(plan, "plan")->executable) fail(Fault::unsupported, plan->refusal);
  return *plan->executable;
}

}  // namespace

Status rocfft_transpose_plan_create(rocfft_transpose_plan* plan, rocfft_transpose_precision precision,
                                    rocfft_transpose_array_type array_type,
                                    rocfft_transpose_placement placement, size_t dimensions,
                                    const size_t* lengths, const size_t* in_stride, const size_t* out_stride,
                                    const size_t in_dist, const size_t out_dist, size_t number_of_transforms,
                                    const rocfft_transpose_description* description) {
  const bool supported = dimensions >= 2 && dimensions <= max_rank;
  const size_t readable = supported ? dimensions : 0;
  const TracedArray<size_t> traced_lengths{lengths, readable, max_rank},
      traced_in{in_stride, readable, max_rank}, traced_out{out_stride, readable, max_rank};
  const auto arguments = std::tie("plan", plan, "precision", precision, "array_type", array_type, "placement",
                                  placement, "dimensions", dimensions, "lengths", traced_lengths, "in_stride",
                                  traced_in, "out_stride", traced_out, "in_dist", in_dist, "out_dist",
                                  out_dist, "number_of_transforms", number_of_transforms);
  return traced<Status>(__func__, arguments, [&] {
    *not_null(plan, "plan") = nullptr;
    require(supported, Fault::unsupported, "dimensions is ", dimensions, ", but must be from 2 to ",
            max_rank);
    not_null(lengths, "lengths");
    not_null(in_stride, "in_stride");
    not_null(out_stride, "out_stride");
    require_known(precision, "precision");
    require_known(array_type, "array_type");
    require_known(placement, "placement");
    const std::vector<size_t> permutation = permutation_of(description, dimensions);
    const auto loops = transpose_loops(lengths, permutation, {in_stride, in_dist}, {out_stride, out_dist},
                                       number_of_transforms);

    auto created = std::make_unique<rocfft_transpose_plan_t>();
    try {
      const Problem problem = copy_problem(precision, array_type, placement, loops);
      created->executable = built(scheduled(problem, current_device(), options_in_force()));
      log_plan(concat("precision: ", name_of(precision), "\ntranspose: ", name_of(array_type),
                      "\nresult placement: ", name_of(placement),
                      "\nlengths: ", spaced(std::vector(lengths, lengths + dimensions)),
                      "\npermutation: ", spaced(permutation), "\nbatch size: ", number_of_transforms, "\n"),
               *created->executable);
    } catch (const Error& error) {
      if (error.fault() != Fault::unsupported) throw;
      created->refusal = error.what();
    }
    *plan = created.release();
  });
}

Status rocfft_transpose_execute(const rocfft_transpose_plan plan, void** in_buffer, void** out_buffer,
                                rocfft_transpose_execution_info info) {
  const auto arguments =
      std::tie("plan", plan, "in_buffer", in_buffer, "out_buffer", out_buffer, "info", info);
  return traced<Status>(__func__, arguments, [&] {
    executable_of(plan).execute(in_buffer, out_buffer,
                                info != nullptr ? *info : rocfft_transpose_execution_info_t{});
    if (info == nullptr) executable_of(plan).device().synchronize(nullptr);
  });
}

Status rocfft_transpose_plan_destroy(rocfft_transpose_plan plan) {
  return traced<Status>(__func__, std::tie("plan", plan), [&] { delete plan; });
}

Status rocfft_transpose_plan_get_work_buffer_size(const rocfft_transpose_plan plan, size_t* size_in_bytes) {
  return traced<Status>(__func__, std::tie("plan", plan, "size_in_bytes", size_in_bytes), [&] {
    *not_null(size_in_bytes, "size_in_bytes") = executable_of(plan).work_bytes();
  });
}

Status rocfft_transpose_description_create(rocfft_transpose_description* description) {
  return traced_create<Status>(__func__, "description", description);
}

Status rocfft_transpose_description_destroy(rocfft_transpose_description description) {
  return traced<Status>(__func__, std::tie("description", description), [&] { delete description; });
}

Status rocfft_transpose_description_set_permutation(rocfft_transpose_description description,
                                                    size_t dimensions, const size_t* permutation) {
  const TracedArray<size_t> values{permutation, dimensions <= max_rank ? dimensions : 0, max_rank};
  const auto arguments =
      std::tie("description", description, "dimensions", dimensions, "permutation", values);
  return traced<Status>(__func__, arguments, [&] {
    not_null(description, "description");
    require(dimensions >= 2 && dimensions <= max_rank, Fault::dimensions, "dimensions is ", dimensions,
            ", but must be from 2 to ", max_rank);
    const std::vector<size_t> given(not_null(permutation, "permutation"), permutation + dimensions);
    const std::vector<size_t> each = permutation_of(nullptr, dimensions);
    require(std::is_permutation(given.begin(), given.end(), each.begin()), Fault::argument, "permutation is ",
            spaced(given), ", but must have each of 0 to ", dimensions - 1, " once");
    description->permutation = given;
  });
}

Status rocfft_transpose_execution_info_create(rocfft_transpose_execution_info* info) {
  return traced_create<Status>(__func__, "info", info);
}

Status rocfft_transpose_execution_info_destroy(rocfft_transpose_execution_info info) {
  return traced<Status>(__func__, std::tie("info", info), [&] { delete info; });
}

Status rocfft_transpose_execution_info_set_stream(rocfft_transpose_execution_info info, void* stream) {
  return traced<Status>(__func__, std::tie("info", info, "stream", stream),
                        [&] { not_null(info, "info")->stream = stream; });
}

Status rocfft_transpose_execution_info_set_work_buffer(rocfft_transpose_execution_info info,
                                                       void* work_buffer, size_t size_in_bytes) {
  return traced<Status>(__func__,
                        std::tie("info", info, "work_buffer", work_buffer, "size_in_bytes", size_in_bytes),
                        [&] { not_null(info, "info")->set_work_buffer(work_buffer, size_in_bytes); });
}
