#include "codegen/template_id.h"

#include <cstring>
#include <string>
#include <type_traits>

#include "kernels/fft/fused.h"
#include "kernels/fft/run.h"
#include "kernels/passed.h"
#include "kernels/transpose/pass.h"

namespace wavefft {

namespace {

using namespace kernels;

// An old hipRTC finds a kernel by its demangled name, so each argument is spelt as a demangler would.
template <class T>
std::string argument(const T& value) {
  if constexpr (std::is_same_v<T, bool>) {
    return value ? "true" : "false";
  } else if constexpr (std::is_same_v<T, i64>) {
    return std::to_string(value) + "ll";
  } else if constexpr (std::is_integral_v<T> || std::is_enum_v<T>) {
    return std::to_string(static_cast<int>(value));
  } else {
    return value;
  }
}

template <class... Arguments>
std::string instance(const std::string& name, const Arguments&... arguments) {
  std::string list;
  ((list += "," + argument(arguments)), ...);
  return "wavefft::kernels::" + name + "<" + list.substr(1) + ">";
}

std::string type_of(const PortOptions& port) {
  const int* strides = port.strides;
  static_assert(tile_axes == 5);
  std::string rest = instance("fixed::Numbers", strides[0], strides[1], strides[2], strides[3], strides[4]);
  each_part(port, [&](auto part, const auto& options) {
    std::string with = std::string("wavefft::kernels::parts::") + part.name;
    const Values values = options.values();
    for (int i = 0; i < values.size; ++i) with += "," + argument(values.items[i]);
    rest += "," + instance("fixed::With", with);
  });
  return instance("fixed::Port", port.layout, port.format, port.caching, port.by_scalar, port.is_narrow,
                  port.position_step, rest);
}

std::string type_of(const Walk& walk) {
  return instance("fixed::Walk", walk.extent, walk.axis, walk.weight, walk.table_weight, walk.cell_stride,
                  walk.cell_map);
}

std::string type_of(const Step& step) {
  std::string walks = type_of(step.line);
  step.walks.each([&](const Walk& walk, bool) { walks += "," + type_of(walk); });
  return instance("fixed::Step", step.operation, step.inputs, step.outputs, step.loads, step.stores,
                  step.twiddles_in, step.twiddles_out, step.has_product, step.wraps, step.has_all_twiddles,
                  step.burst, step.twiddles, step.factors, step.chirp_length, step.filter_pitch,
                  step.spare_cell, step.packed_stride, step.cell_map, walks);
}

std::string type_of(const FftProgram& program) {
  std::string rest = type_of(program.spectrum);
  program.steps.each([&](const Step& step, bool) { rest += "," + type_of(step); });
  return instance("fixed::Fft", program.threads, program.resident, program.batch_tiles, program.grid_loops,
                  program.fragments, program.meets, program.prefetches_first, program.swizzle.shift,
                  program.swizzle.mask, type_of(program.in), type_of(program.out), rest);
}

std::string type_of(const std::vector<int>& words) {
  std::string list;
  for (const int number : words) list += "," + argument(number);
  return instance("Passed", list.substr(1));
}

// A kernel of one pass. On the host, `run` sees the arguments that the compiled form would.
template <class Run>
KernelSpec spec_of_pass(const std::string& template_id, int threads, int shared_bytes,
                        const std::vector<int>& words, Run run) {
  KernelSpec spec{template_id, threads, shared_bytes, [=](const void* passed, uint32_t group, void* shared) {
                    PassArguments<max_grid_loops> arguments{};
                    for (size_t i = 0; i < words.size(); ++i)
                      std::memcpy(reinterpret_cast<Word*>(&arguments) + words[i],
                                  static_cast<const Word*>(passed) + i, sizeof(Word));
                    run(arguments, group, shared);
                  }};
  spec.passed_words = words;
  return spec;
}

// The steps that a specialised kernel has, with its program read at run time.
template <class Real>
void run_on_host(const FftProgram& program, const AllArguments& arguments, const PortArguments& spectrum,
                 const SingleThread& group) {
  run_fft<Real>(program, arguments, spectrum, group);
}

std::string real_name(bool is_double) { return is_double ? "double" : "float"; }

template <class T>
KernelSpec transpose_spec(const std::string& element, const TransposeProgram& program, WorkGroupShape shape,
                          const std::vector<int>& words) {
  const int micro_cols = (program.cols + shape.cols - 1) / shape.cols;
  const int micro_rows = (program.rows + shape.rows - 1) / shape.rows;
  const std::string staging = instance("fixed::Staging", micro_cols * shape.cols - program.cols,
                                       micro_rows * shape.rows - program.rows, program.matrices, program.halo,
                                       program.pitch, program.straight, program.mirrored, program.grid_loops);
  return spec_of_pass(instance("transpose_kernel", element, micro_cols, micro_rows, shape.cols, shape.rows,
                               staging, type_of(program.in), type_of(program.out), type_of(words)),
                      shape.cols * shape.rows,
                      (program.mirrored ? 2 : 1) * program.matrices * (program.rows + program.halo) *
                          program.pitch * static_cast<int>(sizeof(T)),
                      words, [program](const auto& arguments, uint32_t group, void* shared) {
                        const SingleThread tile = at_its_tile(SingleThread{group, shared}, arguments.order);
                        run_transpose<T>(program, arguments.pass,
                                         find_tile(arguments.pass, program.grid_loops, tile), tile);
                      });
}

}  // namespace

KernelSpec fft_kernel_spec(const FftProgram& program, bool is_double, int shared_bytes,
                           const std::vector<int>& words) {
  const auto run = is_double ? run_on_host<double> : run_on_host<float>;
  return spec_of_pass(
      instance("fft_kernel", real_name(is_double), type_of(program), type_of(words)), program.threads,
      shared_bytes, words, [=](const auto& arguments, uint32_t group, void* shared) {
        // One thread cannot hold a tile in registers, so it needs cells for whole values.
        std::vector<Complex<double>> cells(
            program.fragments == 1 ? 0 : 1 + shared_bytes * program.fragments / 16);
        const SingleThread thread{group, cells.empty() ? shared : cells.data()};
        if (!program.meets)
          return run(program, arguments.pass, arguments.spectrum, at_its_tile(thread, arguments.order));
        is_double ? run_with_rendezvous<double>(program, arguments, thread)
                  : run_with_rendezvous<float>(program, arguments, thread);
      });
}

KernelSpec fused_kernel_spec(const std::vector<FftProgram>& programs, bool is_double, int tile_bytes,
                             int resident) {
  std::string types;
  for (const FftProgram& program : programs) types += (types.empty() ? "" : ",") + type_of(program);
  const int threads = programs[0].threads;
  const auto run = is_double ? run_on_host<double> : run_on_host<float>;
  return {
      instance("fused_kernel", real_name(is_double), threads, resident, tile_bytes, types), threads,
      tile_bytes + static_cast<int>(sizeof(Ticket)), [=](const void* bytes, uint32_t group, void* shared) {
        const auto& arguments = *static_cast<const FusedArguments<max_fused_passes>*>(bytes);
        run_fused(
            arguments.pipeline, static_cast<int>(programs.size()), tile_bytes, SingleThread{group, shared},
            [&](u32 pass, const SingleThread& tile, const auto& /*on_loaded*/) {
              AllArguments all;  // so that one instance of the general kernel serves
              std::memcpy(static_cast<void*>(&all), &arguments.passes[pass], sizeof arguments.passes[pass]);
              run(programs[pass], all, arguments.spectrum, tile);
            });
      }};
}

KernelSpec transpose_kernel_spec(const TransposeProgram& program, WorkGroupShape group, bool is_double,
                                 const std::vector<int>& words) {
  const std::string real = real_name(is_double);
  if (program.in.layout == Layout::real)
    return (is_double ? transpose_spec<double> : transpose_spec<float>)(real, program, group, words);
  const auto spec = is_double ? transpose_spec<Complex<double>> : transpose_spec<Complex<float>>;
  return spec(instance("Complex", real), program, group, words);
}

}  // namespace wavefft
