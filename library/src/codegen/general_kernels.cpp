#include "codegen/general_kernels.h"

#include "kernels/general/run.h"
#include "kernels/tables.h"
#include "support/error.h"

namespace wavefft {

namespace {

using namespace kernels;

const char* real_name(bool is_double) { return is_double ? "double" : "float"; }

const general::Arguments& general_arguments(const void* bytes) { return *static_cast<const general::Arguments*>(bytes); }

template <class Real>
void transform_on_host(const void* bytes, uint32_t group, void* shared) {
  const general::Arguments& arguments = general_arguments(bytes);
  general::run_fft<Real, max_radix>(arguments, SingleThread{group, shared}, arguments.program.slots.count != 0);
}

template <class T>
void transpose_on_host(const void* bytes, uint32_t group, void* shared) {
  general::run_transpose<T>(general_arguments(bytes), SingleThread{group, shared});
}

template <class Real>
void fill_on_host(const void* bytes, uint32_t group, void* shared) {
  fill_table<Real>(*static_cast<const TableArguments*>(bytes), SingleThread{group, shared});
}

KernelSpec spec_of(const std::string& name, int threads, int shared_bytes, decltype(KernelSpec::on_host) on_host) {
  return {"wavefft::kernels::" + name, threads, shared_bytes, std::move(on_host), "", /*is_general=*/true};
}

}  // namespace

KernelSpec general_fft_spec(GeneralFft kernel, int threads, int shared_bytes) {
  return spec_of(concat("general_fft_kernel<", real_name(kernel.is_double), ',', kernel.longest_radix,
                 kernel.in_device_memory ? ",true>" : ",false>"),
          threads, shared_bytes, kernel.is_double ? transform_on_host<double> : transform_on_host<float>);
}

KernelSpec general_transpose_spec(bool is_double, bool is_real, int threads, int shared_bytes) {
  const std::string real = real_name(is_double), element = is_real ? real : "wavefft::kernels::Complex<" + real + ">";
  const auto of_reals = is_double ? transpose_on_host<double> : transpose_on_host<float>;
  const auto of_pairs = is_double ? transpose_on_host<Complex<double>> : transpose_on_host<Complex<float>>;
  return spec_of("general_transpose_kernel<" + element + ">", threads, shared_bytes, is_real ? of_reals : of_pairs);
}

KernelSpec table_spec(bool is_double) {
  return spec_of(concat("table_kernel<", real_name(is_double), '>'), table_threads, 0,
          is_double ? fill_on_host<double> : fill_on_host<float>);
}

std::vector<std::string> shipped_kernels(bool amd) {
  std::vector<KernelSpec> specs;
  if (!amd) specs = {general_fft_spec({false, max_radix, true}, 0, 0)};
  for (const bool is_double : {true, false}) {
    const int longest = general::long_radix(amd, is_double);
    for (const GeneralFft kernel : {GeneralFft{is_double, longest, true}, {is_double, longest, false}, {is_double, general::short_radix, false}})
      specs.push_back(general_fft_spec(kernel, 0, 0));
    for (const bool is_real : {true, false}) specs.push_back(general_transpose_spec(is_double, is_real, 0, 0));
    specs.push_back(table_spec(is_double));
  }
  return kernel_texts(specs);
}

}  // namespace wavefft
