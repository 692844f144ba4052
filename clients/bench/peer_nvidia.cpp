// cuFFT, and cuBLAS's geam for transposes.
#include <cublas_v2.h>
#include <cufftXt.h>

#include <climits>

#include "bench/contender.h"

namespace wavefft::bench {
namespace {

using client::Array;
using client::Operation;
using client::Transform;

void require_cufft(cufftResult result) {
  if (result != CUFFT_SUCCESS) throw std::runtime_error("cuFFT error " + std::to_string(result));
}

void require_cublas(cublasStatus_t status) {
  if (status != CUBLAS_STATUS_SUCCESS) throw std::runtime_error(cublasGetStatusString(status));
}

cudaDataType data_type(const Array& array) {
  if (array.scalar_bytes == 2) return array.real ? CUDA_R_16F : CUDA_C_16F;
  if (array.scalar_bytes == 4) return array.real ? CUDA_R_32F : CUDA_C_32F;
  return array.real ? CUDA_R_64F : CUDA_C_64F;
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
  explicit Cufft(const Transform& transform) : Contender(transform) {
    const Array in = input_array(transform), out = output_array(transform);
    std::vector<long long> lengths(transform.lengths.rbegin(), transform.lengths.rend());
    std::vector<long long> in_extents = embedding(in), out_extents = embedding(out);
    const bool basic = is_packed(in) && is_packed(out);
    require_cufft(cufftSetAutoAllocation(plan_.handle, 0));
    require_cufft(cufftXtMakePlanMany(
        plan_.handle, static_cast<int>(lengths.size()), lengths.data(), basic ? nullptr : in_extents.data(),
        in.strides[0], in.distance, data_type(in), basic ? nullptr : out_extents.data(), out.strides[0],
        out.distance, data_type(out), transform.batch, &work_bytes_, data_type(in.real ? out : in)));
  }

  [[nodiscard]] std::string name() const override { return "cuFFT"; }
  [[nodiscard]] size_t work_bytes() const override { return work_bytes_; }

  Action bind(const Operands& operands) override {
    require_cufft(cufftSetWorkArea(plan_.handle, operands.work));
    const int direction = transform().is_forward() ? CUFFT_FORWARD : CUFFT_INVERSE;
    return [this, direction, from = operands.in.planes[0], to = operands.out.planes[0]] {
      require_cufft(cufftXtExec(plan_.handle, from, to, direction));
    };
  }

 private:
  struct Plan {
    Plan() { require_cufft(cufftCreate(&handle)); }
    ~Plan() { cufftDestroy(handle); }
    cufftHandle handle = 0;
  } plan_;
  size_t work_bytes_ = 0;
};

class Geam : public Contender {
 public:
  explicit Geam(const Transform& transform)
      : Contender(transform), in_(input_array(transform)), out_(output_array(transform)) {
    // geam takes one matrix a call, so a large batch would time launches.
    constexpr size_t max_batch = 8;
    if (transform.batch > max_batch) throw std::runtime_error("geam has no batches");
    if (in_.strides[0] != 1 || out_.strides[0] != 1 || in_.strides[1] < in_.lengths[0] ||
        out_.strides[1] < out_.lengths[0] || in_.strides[1] > INT_MAX || out_.strides[1] > INT_MAX) {
      throw std::runtime_error("geam cannot express these strides");
    }
  }

  [[nodiscard]] std::string name() const override { return "geam"; }

  Action bind(const Operands& operands) override {
    if (transform().precision == rocfft_precision_double) {
      return in_.real ? call(cublasDgeam, 1.0, operands) : call(cublasZgeam, cuDoubleComplex{1, 0}, operands);
    }
    return in_.real ? call(cublasSgeam, 1.0F, operands) : call(cublasCgeam, cuComplex{1, 0}, operands);
  }

 private:
  static cublasHandle_t library() {
    static cublasHandle_t handle = nullptr;
    if (handle == nullptr) require_cublas(cublasCreate(&handle));
    return handle;
  }

  // To column-major cuBLAS the output is a matrix of in_.lengths[1] rows and in_.lengths[0] columns.
  template <class Function, class Element>
  [[nodiscard]] Action call(Function geam, Element one, const Operands& operands) const {
    return [this, geam, one, operands, handle = library()] {
      const Element zero{};
      const auto in_pitch = static_cast<int>(in_.strides[1]), out_pitch = static_cast<int>(out_.strides[1]);
      for (size_t entry = 0; entry < in_.batch; ++entry) {
        const Element* from = static_cast<const Element*>(operands.in.planes[0]) + entry * in_.distance;
        Element* to = static_cast<Element*>(operands.out.planes[0]) + entry * out_.distance;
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

std::unique_ptr<Contender> plan_gpu_peer(const Transform& transform) {
  if (!has_plain_buffers(transform))
    throw std::runtime_error("cuFFT and geam need aligned, interleaved data");
  if (transform.is_transpose()) return std::make_unique<Geam>(transform);
  return std::make_unique<Cufft>(transform);
}

}  // namespace wavefft::bench
