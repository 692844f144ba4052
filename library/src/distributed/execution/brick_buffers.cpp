#include "distributed/execution/brick_buffers.h"

#include "engine/executable.h"

namespace wavefft::distributed {

BrickBuffers::BrickBuffers(const Distribution& own, std::map<int, size_t> work_bytes)
    : own_(own), work_bytes_(std::move(work_bytes)), pointers_(own.in.size() + own.out.size()) {
  for (const bool is_input : {true, false}) {
    const Field& field = is_input ? own.in : own.out;
    const int unit = own.element_bytes(own.has_real_side(is_input));
    for (size_t k = 0; k < field.size(); ++k) {
      if (field[k].box.volume() == 0) continue;
      Region region{field[k].offset * unit, {{unit, 1}}};
      for (int d = 0; d < field_rank; ++d)
        region.extents.push_back({field[k].box.extent(d), field[k].strides[d] * unit});
      arrays_.add({concat(buffers_name(is_input), "[", k, "]"),
                   first_pointer(is_input) + k,
                   !is_input || own.in_place,
                   {region}});
    }
  }
  for (const auto& [ordinal, bytes] : work_bytes_) {
    const Region all{0, {{static_cast<int64_t>(bytes), 1}}};
    if (bytes != 0)
      arrays_.add(
          {concat("the work buffer of device ", ordinal), pointers_.size(), true, {all}, Fault::work_buffer});
    pointers_.push_back(nullptr);
  }
}

void BrickBuffers::check(void* const* in, void* const* out, const Loans& loans) {
  for (const bool is_input : {true, false}) {
    const Field& field = is_input ? own_.in : own_.out;
    void* const* buffers = is_input || own_.in_place ? in : out;
    for (size_t k = 0; k < field.size(); ++k) {
      if (field[k].box.volume() == 0) continue;
      require(buffers != nullptr, Fault::argument, buffers_name(is_input), " is NULL");
      check_buffer(buffers[k], buffers_name(is_input), k, scalar_bytes(own_.precision));
      pointers_[first_pointer(is_input) + k] = buffers[k];
    }
  }
  size_t next = pointers_.size() - work_bytes_.size();
  for (const auto& [ordinal, bytes] : work_bytes_) {
    const Loan loan = loans.on(ordinal);
    loan.check_work_buffer(bytes, own_.precision);
    pointers_[next++] = loan.work;
  }
  arrays_.check(pointers_.data());
}

}  // namespace wavefft::distributed
