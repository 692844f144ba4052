// The functions of hipfftMp.h.
#include "api/hipfft/calls.h"

using namespace wavefft;

namespace {

using Handle = hipfftHandle_t;

distributed::GivenBrick box_of(int rank, const long long* lower, const long long* upper,
                               const long long* strides, const char* side) {
  require(lower != nullptr && upper != nullptr && strides != nullptr, Fault::argument,
          "a bound or the stride of the ", side, " is NULL");
  distributed::GivenBrick box;
  box.dimensions = rank;
  for (int i = 0; i < rank; ++i) {
    require(lower[i] >= 0 && upper[i] >= lower[i] && strides[i] >= 0, Fault::argument, "the ", side, " has [",
            lower[i], ", ", upper[i], ") with a stride of ", strides[i], " in dimension ", i);
    box.lower.at(rank - 1 - i) = lower[i];
    box.upper.at(rank - 1 - i) = upper[i];
    box.strides.at(rank - 1 - i) = strides[i];
  }
  return box;
}

}  // namespace

hipfftResult hipfftMpAttachComm(hipfftHandle plan, hipfftMpCommType comm_type, void* comm_handle) {
  const int type = raw_value(comm_type);
  return hipfft_call(__func__, std::tie("plan", plan, "comm_type", type, "comm_handle", comm_handle), [&] {
    Spread spread = Handle::any(plan).spread();
    require(type == HIPFFT_COMM_MPI || type == HIPFFT_COMM_NONE, Fault::argument, "comm_type is ", type,
            ", but must be 0 or 1");
    spread.mpi_comm = type == HIPFFT_COMM_MPI
                          ? distributed::copy_mpi_handle(not_null(comm_handle, "comm_handle"))
                          : nullptr;
    plan->set_spread(std::move(spread));
  });
}

hipfftResult hipfftXtSetDistribution(hipfftHandle plan, int rank, const long long int* input_lower,
                                     const long long int* input_upper, const long long int* output_lower,
                                     const long long int* output_upper, const long long int* input_stride,
                                     const long long int* output_stride) {
  return hipfft_call(__func__, std::tie("plan", plan, "rank", rank), [&] {
    Spread spread = Handle::any(plan).spread();
    require(rank >= 1 && rank <= 3, Fault::argument, "rank is ", rank, ", but must be 1, 2 or 3");
    spread.boxes = {box_of(rank, input_lower, input_upper, input_stride, "input"),
                    box_of(rank, output_lower, output_upper, output_stride, "output")};
    plan->set_spread(std::move(spread));
  });
}

hipfftResult hipfftXtSetSubformatDefault(hipfftHandle plan, hipfftXtSubFormat subformat_forward,
                                         hipfftXtSubFormat subformat_inverse) {
  const int forward = raw_value(subformat_forward), inverse = raw_value(subformat_inverse);
  return hipfft_call(
      __func__, std::tie("plan", plan, "subformat_forward", forward, "subformat_inverse", inverse), [&] {
        Spread spread = Handle::any(plan).spread();
        require(
            std::min(forward, inverse) == HIPFFT_XT_FORMAT_INPLACE &&
                std::max(forward, inverse) == HIPFFT_XT_FORMAT_INPLACE_SHUFFLED,
            Fault::argument, "the formats are ", forward, " and ", inverse,
            ", but one must be HIPFFT_XT_FORMAT_INPLACE, and the other HIPFFT_XT_FORMAT_INPLACE_SHUFFLED");
        spread.forward_starts_shuffled = forward == HIPFFT_XT_FORMAT_INPLACE_SHUFFLED;
        plan->set_spread(std::move(spread));
      });
}
