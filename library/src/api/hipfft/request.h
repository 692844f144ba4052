// From hipFFT's arguments to Problems.
#pragma once

#undef HIPFFT_EXPORT
#define HIPFFT_EXPORT __attribute__((visibility("default")))

#include <optional>
#include <ostream>
#include <vector>

#include "api/common/log.h"
#include "hipfft/hipfftMp.h"

namespace wavefft {

struct HipfftType {
  Precision precision = Precision::f32;
  Storage in = Storage::interleaved, out = Storage::interleaved;

  [[nodiscard]] bool is_real() const { return in != out; }
  // One for each direction that it has.
  [[nodiscard]] std::vector<Kind> kinds() const;
  bool operator==(const HipfftType& other) const {
    return precision == other.precision && in == other.in && out == other.out;
  }
};

// Three values of hipDataType.
struct DataTypes {
  int input, output, execution;

  friend std::ostream& operator<<(std::ostream& text, const DataTypes& types) {
    return text << types.input << ' ' << types.output << ' ' << types.execution;
  }
};

HipfftType type_of(int type);
HipfftType type_of(const DataTypes& types);

// The arguments of a call that plans, once they are checked. Lists are slowest first.
struct HipfftRequest {
  struct Layout {
    std::vector<int64_t> embed;  // none if the data is packed
    int64_t stride = 1, distance = 0;
  };

  HipfftType type;
  std::vector<int64_t> lengths;
  int64_t batch = 1;
  Layout in, out;
};

// And as they are given.
struct PackedArguments {
  int rank;
  std::array<int, 3> n;
  int type, batch;

  [[nodiscard]] HipfftRequest checked() const;
  friend std::ostream& operator<<(std::ostream& text, const PackedArguments& given) {
    return text << "n " << TracedArray<int>{given.n.data(), static_cast<size_t>(given.rank)} << " type "
                << given.type << " batch " << given.batch;
  }
};

template <class Int, class Type = int>
struct ManyArguments {
  int rank;
  const Int *n, *inembed;
  Int istride, idist;
  const Int* onembed;
  Int ostride, odist;
  Type type;
  Int batch;

  [[nodiscard]] HipfftRequest checked() const;
  friend std::ostream& operator<<(std::ostream& text, const ManyArguments& given) {
    const auto list = [&](const Int* values) {
      return TracedArray<Int>{values, static_cast<size_t>(std::max(0, given.rank))};
    };
    return text << "n " << list(given.n) << " inembed " << list(given.inembed) << " istride " << given.istride
                << " idist " << given.idist << " onembed " << list(given.onembed) << " ostride "
                << given.ostride << " odist " << given.odist << " type " << given.type << " batch "
                << given.batch;
  }
};

Problem problem_of(const HipfftRequest& request, Kind kind, bool in_place, double scale);
// A problem for each direction and placement that the layout allows. Only a batch of 0 has none.
std::vector<Problem> variants_of(const HipfftRequest& request, double scale);

}  // namespace wavefft
