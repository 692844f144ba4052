#include "api/common/log.h"
#include "api/rocfft/handles.h"

using namespace wavefft;

namespace {

using Layout = rocfft_plan_description_t::Layout;

void update(Layout& layout, int type, const size_t* offsets, size_t stride_count, const size_t* strides,
            size_t distance) {
  layout.array_type = type;
  if (offsets != nullptr) std::copy_n(offsets, offset_count(type), layout.offsets.begin());
  if (strides != nullptr) {
    layout.stride_count = stride_count;
    layout.strides.assign(strides, strides + std::min<size_t>(stride_count, 3));
  }
  if (distance != 0) layout.distance = distance;
}

}  // namespace

rocfft_status rocfft_plan_description_create(rocfft_plan_description* description) {
  return traced_create(__func__, "description", description);
}

rocfft_status rocfft_plan_description_destroy(rocfft_plan_description description) {
  return traced(__func__, std::tie("description", description), [&] { delete description; });
}

rocfft_status rocfft_plan_description_set_scale_factor(rocfft_plan_description description,
                                                       const double scale_factor) {
  return traced(__func__, std::tie("description", description, "scale_factor", scale_factor), [&] {
    require_finite(scale_factor, "scale_factor");
    not_null(description, "description")->scale = scale_factor;
  });
}

rocfft_status rocfft_plan_description_set_data_layout(rocfft_plan_description description,
                                                      const rocfft_array_type in_array_type,
                                                      const rocfft_array_type out_array_type,
                                                      const size_t* in_offsets, const size_t* out_offsets,
                                                      const size_t in_strides_size, const size_t* in_strides,
                                                      const size_t in_distance, const size_t out_strides_size,
                                                      const size_t* out_strides, const size_t out_distance) {
  const int in_type = raw_value(in_array_type), out_type = raw_value(out_array_type);
  return traced(
      __func__,
      std::forward_as_tuple(
          "description", description, "in_array_type", in_array_type, "out_array_type", out_array_type,
          "in_offsets", TracedArray<size_t>{in_offsets, offset_count(in_type)}, "out_offsets",
          TracedArray<size_t>{out_offsets, offset_count(out_type)}, "in_strides",
          TracedArray<size_t>{in_strides, in_strides_size}, "in_distance", in_distance, "out_strides",
          TracedArray<size_t>{out_strides, out_strides_size}, "out_distance", out_distance),
      [&] {
        not_null(description, "description");
        update(description->in, in_type, in_offsets, in_strides_size, in_strides, in_distance);
        update(description->out, out_type, out_offsets, out_strides_size, out_strides, out_distance);
      });
}
