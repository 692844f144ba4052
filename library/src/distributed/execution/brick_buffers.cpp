#include "distributed/execution/brick_buffers.h"

#include "problem/validate.h"

namespace wavefft::distributed {
namespace {

Region region_of(const Box& box, const Index& strides, int element_bytes, int64_t offset = 0) {
  Region region{offset * element_bytes, {{element_bytes, 1}}};
  for (int d = 0; d < field_rank; ++d) {
    if (box.extent(d) > 1) region.extents.push_back({box.extent(d), strides[d] * element_bytes});
  }
  return region;
}

}  // namespace

BrickBuffers::BrickBuffers(const Distribution& own, const Field& spectrum, std::map<int, size_t> work_bytes)
    : own_(own), work_bytes_(std::move(work_bytes)) {
  add_side(true);
  add_side(false);
  Field weights = spectrum, energies{{{{}, ones}, {}}};
  for (int d = own.axes(); d < own.dimensions(); ++d) {
    for (Brick& brick : weights) brick.data.strides[d] *= has(own.channels(), d) ? 0 : 1;
    energies[0].box.upper[d] = own.dimension(d).length;
    energies[0].data.strides[d] = own.dimension(d).energy_stride;
  }
  for (const SideArray& array : side_arrays_) {
    switch (array.buffer) {
      case Buffer::input_factor: add_side_array(array, own.in, &Brick::factor); break;
      case Buffer::output_factor: add_side_array(array, own.out, &Brick::factor); break;
      case Buffer::weights: add_side_array(array, weights, &Brick::data); break;
      case Buffer::energies: add_side_array(array, energies, &Brick::data); break;
      default: add_side_array(array, spectrum, &Brick::data);
    }
  }
  first_slot(Buffer::work) = pointers_.size();
  for (const auto& [ordinal, bytes] : work_bytes_) {
    const Region all{0, {{static_cast<int64_t>(bytes), 1}}};
    if (bytes != 0)
      arrays_.add(
          {concat("the work buffer of device ", ordinal), pointers_.size(), true, {all}, Fault::work_buffer});
    pointers_.push_back(nullptr);
  }
}

void BrickBuffers::add_side(bool is_input) {
  const Field& field = own_.field(is_input);
  const size_t planes = plane_count(own_.side(is_input)),
               first = is_in_buffer(is_input) ? 0 : pointers_.size();
  first_slot(is_input ? Buffer::input : Buffer::output) = first;
  pointers_.resize(std::max(pointers_.size(), first + field.size() * planes));
  for (size_t k = 0; k < field.size() * planes; ++k) {
    const Brick& brick = field[k / planes];
    if (brick.box.volume() == 0) continue;
    arrays_.add({concat(is_in_buffer(is_input) ? "in_buffer[" : "out_buffer[", k, "]"),
                 first + k,
                 !is_input || own_.problem.in_place,
                 {region_of(brick.box, brick.data.strides, own_.form(is_input).bytes(),
                            own_.side(is_input).offsets.at(k % planes))}});
  }
}

void BrickBuffers::add_side_array(const SideArray& array, const Field& field, Layout Brick::*layout) {
  first_slot(array.buffer) = pointers_.size();
  for (size_t k = 0; k < field.size(); ++k, pointers_.push_back(nullptr)) {
    if (field[k].box.volume() == 0) continue;
    const std::string name = k == 0 ? array.name : concat(array.name, " of brick ", k);
    needed_.push_back({array.buffer, k, pointers_.size(), name, &array});
    arrays_.add({"the " + name,
                 pointers_.size(),
                 array.buffer == Buffer::energies,
                 {region_of(field[k].box, (field[k].*layout).strides, array.element_bytes)}});
  }
}

void BrickBuffers::take(const Call& call) {
  require(call.options.load.function == nullptr && call.options.store.function == nullptr, Fault::unsupported,
          "callbacks cannot be used with fields");
  for (const bool is_input : {true, false}) {
    const Field& field = own_.field(is_input);
    const size_t planes = plane_count(own_.side(is_input));
    void* const* buffers = is_in_buffer(is_input) ? call.in : call.out;
    const char* const name = is_in_buffer(is_input) ? "in_buffer" : "out_buffer";
    for (size_t k = 0; k < field.size() * planes; ++k) {
      if (field[k / planes].box.volume() == 0) continue;
      require(buffers != nullptr, Fault::argument, name, " is NULL");
      check_buffer(buffers[k], name, k, scalar_bytes(own_.form(is_input).precision));
      pointers_[first_slot(is_input ? Buffer::input : Buffer::output) + k] = buffers[k];
    }
  }
  for (const Needed& needed : needed_) {
    const SideArray& array = *needed.array;
    check_side_array(pointers_[needed.slot] = call.options.array(needed.role, needed.brick), array.precision,
                     needed.name.c_str(), needed.brick == 0 ? array.setter : "brick_array");
  }
  size_t slot = first_slot(Buffer::work);
  for (const auto& [ordinal, bytes] : work_bytes_) {
    const Loan loan = call.options.loans.on(ordinal);
    loan.check_work_buffer(bytes, own_.problem.has_energy ? Precision::f64 : own_.problem.arithmetic());
    pointers_[slot++] = loan.work;
  }
  arrays_.check(pointers_.data());
}

char* BrickBuffers::pointer(const Address& address, int plane) const {
  const auto at = [&](size_t slot) {
    return static_cast<char*>(
               const_cast<void*>(pointers_.at(first_slots_.at(static_cast<size_t>(address.space)) + slot))) +
           address.bytes;
  };
  if (address.space > Buffer::output) return plane == 0 ? at(address.index) : nullptr;
  const bool is_input = address.space == Buffer::input;
  const Side& side = own_.side(is_input);
  if (plane >= plane_count(side)) return nullptr;
  return at(address.index * plane_count(side) + plane) + side.offsets.at(plane) * own_.form(is_input).bytes();
}

}  // namespace wavefft::distributed
