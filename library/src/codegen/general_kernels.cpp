#include "codegen/general_kernels.h"

#include "kernels/general/run.h"
#include "kernels/general/transposes.h"
#include "kernels/sums.h"
#include "kernels/tables.h"
#include "support/error.h"

namespace wavefft {

namespace {

using namespace kernels;

const char* real_name(bool is_double) { return is_double ? "double" : "float"; }

const general::Arguments& general_arguments(const void* bytes) {
  return *static_cast<const general::Arguments*>(bytes);
}

template <class Real>
void transform_on_host(const void* bytes, uint32_t group, void* shared) {
  const general::Arguments& arguments = general_arguments(bytes);
  general::run_fft<Real, max_radix>(arguments, SingleThread{group, shared},
                                    arguments.program.slots.count != 0);
}

template <class T>
void transpose_on_host(const void* bytes, uint32_t group, void* shared) {
  general::run_transpose<T>(general_arguments(bytes), SingleThread{group, shared});
}

template <class Real>
void fill_on_host(const void* bytes, uint32_t group, void* shared) {
  fill_table<Real>(*static_cast<const TableArguments*>(bytes), SingleThread{group, shared});
}

template <class Term>
void sum_on_host(const void* bytes, uint32_t group, void* shared) {
  sum_chunk<Term>(*static_cast<const PassArguments<sum_loops>*>(bytes), SingleThread{group, shared});
}

KernelSpec spec_of(const std::string& name, int threads, int shared_bytes,
                   decltype(KernelSpec::on_host) on_host) {
  return {"wavefft::kernels::" + name, threads, shared_bytes, std::move(on_host), "", /*is_general=*/true};
}

}  // namespace

KernelSpec general_fft_spec(GeneralFft kernel, int threads, int shared_bytes) {
  return spec_of(concat("general_fft_kernel<", real_name(kernel.is_double), ',', kernel.longest_radix,
                        kernel.in_device_memory ? ",true>" : ",false>"),
                 threads, shared_bytes,
                 kernel.is_double ? transform_on_host<double> : transform_on_host<float>);
}

KernelSpec general_transpose_spec(bool is_double, bool is_real, int threads, int shared_bytes) {
  const std::string real = real_name(is_double),
                    element = is_real ? real : "wavefft::kernels::Complex<" + real + ">";
  const auto of_reals = is_double ? transpose_on_host<double> : transpose_on_host<float>;
  const auto of_pairs = is_double ? transpose_on_host<Complex<double>> : transpose_on_host<Complex<float>>;
  return spec_of("general_transpose_kernel<" + element + ">", threads, shared_bytes,
                 is_real ? of_reals : of_pairs);
}

KernelSpec table_spec(bool is_double) {
  return spec_of(concat("table_kernel<", real_name(is_double), '>'), table_threads, 0,
                 is_double ? fill_on_host<double> : fill_on_host<float>);
}

KernelSpec sum_spec(bool is_double) {
  return spec_of(concat("sum_kernel<", real_name(is_double), '>'), sum_threads, sum_threads * sizeof(double),
                 is_double ? sum_on_host<double> : sum_on_host<float>);
}

// A compiler that does not hoard registers has room for the long radix, whatever traits its GPU has borrowed.
std::vector<int> longest_radices(const Traits& traits, bool is_double) {
  const int most = traits.max_radix(is_double);
  std::vector<int> radices{general::short_radix, std::max(general::short_radix, most)};
  if (!traits.hoards_registers)
    radices = {general::short_radix, general::long_radix, std::max(general::long_radix, most)};
  sort_unique(radices);
  return radices;
}

std::vector<KernelSpec> shipped_kernels(const Traits& traits) {
  std::vector<KernelSpec> specs;
  for (const bool is_double : {true, false}) {
    specs.push_back(table_spec(is_double));
    specs.push_back(sum_spec(is_double));
    for (const bool is_real : {true, false})
      specs.push_back(general_transpose_spec(is_double, is_real, 0, 0));
  }
  for (const bool is_double : {true, false}) {
    const std::vector<int> radices = longest_radices(traits, is_double);
    for (const int radix : radices) {
      if (radix < max_radix) specs.push_back(general_fft_spec({is_double, radix, false}, 0, 0));
      if (radix > general::short_radix || radices.size() == 1)
        specs.push_back(general_fft_spec({is_double, radix, true}, 0, 0));
    }
  }
  std::reverse(specs.begin(), specs.end());
  return specs;
}

}  // namespace wavefft
