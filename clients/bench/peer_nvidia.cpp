// cuFFT, and cuBLAS's geam for transposes.
#include <cublas_v2.h>
#include <cufftXt.h>

#include <climits>

#include "bench/contender.h"

namespace wavefft::bench {
namespace {

using namespace client;

void require_cufft(cufftResult result) {
  if (result != CUFFT_SUCCESS) throw std::runtime_error("cuFFT error " + std::to_string(result));
}

void require_cublas(cublasStatus_t status) {
  if (status != CUBLAS_STATUS_SUCCESS) throw std::runtime_error(cublasGetStatusString(status));
}

cudaDataType data_type(Format format, bool is_real) {
  if (format == Format::f16) return is_real ? CUDA_R_16F : CUDA_C_16F;
  if (format == Format::f32) return is_real ? CUDA_R_32F : CUDA_C_32F;
  return is_real ? CUDA_R_64F : CUDA_C_64F;
}

// cuFFT describes strides as the extents, slowest first, of a larger array around the data.
std::vector<long long> embedding(const Array& array) {
  std::vector<long long> extents{static_cast<long long>(array.lengths.back())};
  for (size_t axis = array.lengths.size() - 1; axis > 0; --axis) {
    const size_t outer = array.strides[axis], inner = array.strides[axis - 1];
    if (inner == 0 || outer % inner != 0 || outer / inner < array.lengths[axis - 1]) {
      throw std::runtime_error("cuFFT cannot express these strides");
    }
    extents.push_back(static_cast<long long>(outer / inner));
  }
  return extents;
}

bool is_packed(const Array& array) {
  size_t stride = 1;
  for (size_t axis = 0; axis < array.lengths.size(); stride *= array.lengths[axis++]) {
    if (array.strides[axis] != stride) return false;
  }
  return array.distance == stride;
}

class Cufft : public Contender {
 public:
  explicit Cufft(const Case& problem) : Contender(problem, "cuFFT") {
    const Array in = array_of(problem, input), out = array_of(problem, output);
    const std::vector<size_t> fastest_first = problem.lengths();
    std::vector<long long> lengths(fastest_first.rbegin(), fastest_first.rend());
    std::vector<long long> in_extents = embedding(in), out_extents = embedding(out);
    const bool basic = is_packed(in) && is_packed(out);
    require_cufft(cufftSetAutoAllocation(plan_.handle, 0));
    require_cufft(cufftXtMakePlanMany(plan_.handle, static_cast<int>(lengths.size()), lengths.data(),
                                      basic ? nullptr : in_extents.data(), in.strides[0], in.distance,
                                      data_type(problem.format, problem.is_real(input)),
                                      basic ? nullptr : out_extents.data(), out.strides[0], out.distance,
                                      data_type(problem.format, problem.is_real(output)), problem.batch(),
                                      &work_bytes_, data_type(problem.format, false)));
  }

  Action bind(const Buffers& buffers) override {
    require_cufft(cufftSetWorkArea(plan_.handle, buffers.work));
    const int direction = problem().is_inverse() ? CUFFT_INVERSE : CUFFT_FORWARD;
    return [this, direction, from = buffers.in[0], to = buffers.out[0]] {
      require_cufft(cufftXtExec(plan_.handle, from, to, direction));
    };
  }

 private:
  struct Plan {
    Plan() { require_cufft(cufftCreate(&handle)); }
    ~Plan() { cufftDestroy(handle); }
    cufftHandle handle = 0;
  } plan_;
};

class Geam : public Contender {
 public:
  explicit Geam(const Case& problem)
      : Contender(problem, "geam"), in_(array_of(problem, input)), out_(array_of(problem, output)) {
    // geam takes one matrix a call, so a large batch would time launches.
    constexpr size_t max_batch = 8;
    if (problem.batch() > max_batch) throw std::runtime_error("geam has no batches");
    if (in_.strides[0] != 1 || out_.strides[0] != 1 || in_.strides[1] < in_.lengths[0] ||
        out_.strides[1] < out_.lengths[0] || in_.strides[1] > INT_MAX || out_.strides[1] > INT_MAX) {
      throw std::runtime_error("geam cannot express these strides");
    }
  }

  Action bind(const Buffers& buffers) override {
    if (problem().format == Format::f64) {
      return problem().in.real ? call(cublasDgeam, 1.0, buffers)
                               : call(cublasZgeam, cuDoubleComplex{1, 0}, buffers);
    }
    return problem().in.real ? call(cublasSgeam, 1.0F, buffers) : call(cublasCgeam, cuComplex{1, 0}, buffers);
  }

 private:
  static cublasHandle_t library() {
    static cublasHandle_t handle = nullptr;
    if (handle == nullptr) require_cublas(cublasCreate(&handle));
    return handle;
  }

  // To column-major cuBLAS the output is a matrix of in_.lengths[1] rows and in_.lengths[0] columns.
  template <class Function, class Element>
  [[nodiscard]] Action call(Function geam, Element one, const Buffers& buffers) const {
    return [this, geam, one, buffers, handle = library()] {
      const Element zero{};
      const auto in_pitch = static_cast<int>(in_.strides[1]), out_pitch = static_cast<int>(out_.strides[1]);
      for (size_t entry = 0, batch = problem().batch(); entry < batch; ++entry) {
        const Element* from = static_cast<const Element*>(buffers.in[0]) + entry * in_.distance;
        Element* to = static_cast<Element*>(buffers.out[0]) + entry * out_.distance;
        require_cublas(geam(handle, CUBLAS_OP_T, CUBLAS_OP_N, static_cast<int>(in_.lengths[1]),
                            static_cast<int>(in_.lengths[0]), &one, from, in_pitch, &zero, to, out_pitch, to,
                            out_pitch));
      }
      synchronize();
    };
  }

  Array in_, out_;
};

}  // namespace

std::unique_ptr<Contender> plan_gpu_peer(const Case& problem) {
  if (!has_plain_buffers(problem)) throw std::runtime_error("cuFFT and geam need aligned, interleaved data");
  if (problem.is_transpose()) return std::make_unique<Geam>(problem);
  return std::make_unique<Cufft>(problem);
}

}  // namespace wavefft::bench
