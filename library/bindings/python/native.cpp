// wavefft.h for the package's own use. It does not know the shapes of arrays, so its callers must check them.
#include <nanobind/nanobind.h>
#include <nanobind/ndarray.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/tuple.h>
#include <nanobind/stl/variant.h>
#include <nanobind/stl/vector.h>

#include <array>

#include "wavefft/wavefft.hpp"

namespace nb = nanobind;
using wavefft::check;
using wavefft::problem;

namespace {

using Array = nb::ndarray<nb::ro>;
// A C++ integer would also take an array of one element, for its value.
using ArrayOrAddress = std::variant<nb::int_, Array>;
using Arrays = std::vector<std::optional<ArrayOrAddress>>;

void* pointer_of(const ArrayOrAddress& given) {
  const Array* const array = std::get_if<Array>(&given);
  return array != nullptr ? const_cast<void*>(array->data())
                          : PyLong_AsVoidPtr(std::get<nb::int_>(given).ptr());
}

class OnDevice {
 public:
  explicit OnDevice(int device) { check(wavefft_select_device(device)); }
  ~OnDevice() { wavefft_select_device(wavefft_device_current); }
  OnDevice(const OnDevice&) = delete;
  OnDevice& operator=(const OnDevice&) = delete;
};

class Plan {
 public:
  Plan(const problem& described, int device) : device_(device), plan_(described) {}

  [[nodiscard]] size_t work_bytes() const { return plan_.work_bytes(); }
  [[nodiscard]] auto spectrum_bricks(size_t dimensions) const {
    std::vector<std::tuple<std::vector<size_t>, std::vector<size_t>, std::vector<ptrdiff_t>>> found;
    for (const auto& brick : plan_.spectrum_bricks(dimensions))
      found.emplace_back(brick.lower, brick.upper, brick.strides);
    return found;
  }

  // `arrays` are in the order of Slot, and may stop early.
  std::optional<wavefft::execution> run(const Arrays& arrays, uintptr_t stream, bool starts) const {
    enum Slot : size_t {
      in,
      out,
      work,
      in_imaginary,
      out_imaginary,
      spectrum,
      in_factor,
      out_factor,
      weights,
      energies,
      load_data,
      store_data,
      slots
    };
    std::array<void*, slots> at{};
    for (size_t slot = 0; slot < arrays.size(); ++slot)
      at.at(slot) = arrays[slot] ? pointer_of(*arrays[slot]) : nullptr;
    const nb::gil_scoped_release unlocked;
    const OnDevice scope(device_);
    wavefft::execution_info info;
    // NOLINTNEXTLINE(performance-no-int-to-ptr): frameworks give their streams as integers
    if (stream != 0) info.set_stream(reinterpret_cast<void*>(stream));
    if (at[work] != nullptr) info.set_work_buffer(at[work], work_bytes());
    if (arrays.size() > spectrum) {
      info.set_spectrum(at[spectrum]).set_energy(at[weights], static_cast<double*>(at[energies]));
      info.set_factor(wavefft_side_input, at[in_factor]).set_factor(wavefft_side_output, at[out_factor]);
      info.set_callback_data(wavefft_side_input, at[load_data])
          .set_callback_data(wavefft_side_output, at[store_data]);
    }
    if (starts) return plan_.start({at[in], at[in_imaginary]}, {at[out], at[out_imaginary]}, info);
    plan_.execute({at[in], at[in_imaginary]}, {at[out], at[out_imaginary]}, info);
    return std::nullopt;
  }

 private:
  int device_;
  wavefft::plan plan_;
};

void raise_usual_error(const std::exception_ptr& thrown, void* /*payload*/) {
  try {
    std::rethrow_exception(thrown);
  } catch (const wavefft::error& error) {
    PyErr_SetString(error.status() == rocfft_status_failure              ? PyExc_RuntimeError
                    : error.status() == rocfft_status_invalid_array_type ? PyExc_TypeError
                                                                         : PyExc_ValueError,
                    error.what());
  }
}

// Python passes an enumerator as its number.
template <class T>
using Passed = std::conditional_t<std::is_enum_v<T>, int, T>;

template <class... Arguments>
auto with_numbers(problem& (problem::*method)(Arguments...)) {
  return [method](problem& described, Passed<Arguments>... arguments) {
    (described.*method)(static_cast<Arguments>(arguments)...);
  };
}

}  // namespace

NB_MODULE(_native, module) {
  nb::register_exception_translator(raise_usual_error);
  using Unlocked = nb::call_guard<nb::gil_scoped_release>;

  module.def("backend_name", [](int device) {
    const OnDevice scope(device);
    const char* name = nullptr;
    check(wavefft_get_backend_name(&name));
    return name;
  });

  module.def("address", [](const Array& array) { return reinterpret_cast<uintptr_t>(array.data()); });

  nb::class_<problem>(module, "Problem")
      .def("__init__",
           [](problem* place, int kind, int precision, bool in_place) {
             new (place) problem(static_cast<wavefft_kind>(kind), static_cast<rocfft_precision>(precision),
                                 in_place ? rocfft_placement_inplace : rocfft_placement_notinplace);
           })
      .def("add_axis", with_numbers(&problem::add_axis))
      .def("add_brick", with_numbers(&problem::add_brick))
      .def("add_channels", with_numbers(&problem::add_channels))
      .def("add_loop", with_numbers(&problem::add_loop))
      .def("set_accumulate", with_numbers(&problem::set_accumulate))
      .def("set_array_types", with_numbers(&problem::set_array_types))
      .def("set_callback_source", with_numbers(&problem::set_callback_source))
      .def("set_effort", with_numbers(&problem::set_effort))
      .def("set_energy", with_numbers(&problem::set_energy))
      .def("set_exchange_format", with_numbers(&problem::set_exchange_format))
      .def("set_factor", with_numbers(&problem::set_factor))
      .def("set_factor_axis_stride", with_numbers(&problem::set_factor_axis_stride))
      .def("set_factor_loop_stride", with_numbers(&problem::set_factor_loop_stride))
      .def("set_format", with_numbers(&problem::set_format))
      .def("set_half_format", with_numbers(&problem::set_half_format))
      .def("set_overwrite_input", with_numbers(&problem::set_overwrite_input))
      .def("set_resampling", with_numbers(&problem::set_resampling))
      .def("set_scale", with_numbers(&problem::set_scale))
      .def("set_spectrum_axis_stride", with_numbers(&problem::set_spectrum_axis_stride))
      .def("set_spectrum_loop_stride", with_numbers(&problem::set_spectrum_loop_stride))
      .def("set_spectrum_values", with_numbers(&problem::set_spectrum_values))
      .def("set_transform", with_numbers(&problem::set_transform))
      .def("set_window", with_numbers(&problem::set_window))
      .def("set_work_budget", with_numbers(&problem::set_work_budget))
      .def(
          "set_fortran_comm",
          [](problem& described, int comm) {
            check(wavefft_problem_set_fortran_comm(described.get(), comm));
          },
          Unlocked());

  nb::class_<wavefft::execution>(module, "Execution")
      .def("is_done", &wavefft::execution::is_done)
      .def("wait", [](wavefft::execution& execution) {
        wavefft::execution own = std::move(execution);  // while no other thread can use it
        const nb::gil_scoped_release unlocked;
        own.wait();
      });

  nb::class_<Plan>(module, "Plan")
      .def("__init__",
           [](Plan* place, const problem& described, int device) {
             const nb::gil_scoped_release unlocked;
             const OnDevice scope(device);
             new (place) Plan(described, device);
           })
      .def_prop_ro("work_bytes", &Plan::work_bytes)
      .def("spectrum_bricks", &Plan::spectrum_bricks)
      .def("run", &Plan::run);
}
