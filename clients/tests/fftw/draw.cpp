#include "draw.h"

#include <fftw3.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <limits>
#include <numeric>
#include <random>

namespace wavefft::test {
namespace {

enum Type { dft, r2c, c2r, r2r };
enum Interface { fixed_rank, any_rank, many, guru, guru64, split, split64 };

struct Dimension {
  int n;
  std::array<int, 2> strides{}, embeds{};
};

class Drawn {
 public:
  explicit Drawn(unsigned number)
      : type(static_cast<Type>(number % 4)),
        interface(static_cast<Interface>(number / 4 % (type == r2r ? 5 : 7))),
        random_(number) {
    in_place = below(3) == 0 && (interface < split || type == dft);
    new_arrays = below(2) == 0;
    sign = below(2) * 2 - 1;
    const int least_rank = interface == fixed_rank || is_real() ? 1 : 0;
    rank = interface == fixed_rank ? 1 + below(3) : below(30) == 0 ? 9 : least_rank + below(5);
    const int loops = interface < many ? 0 : interface == many ? 1 : below(4);
    dimensions.resize(loops + rank, {1});
    for (int i = 0; i < loops; ++i) dimensions[i].n = 1 + below(5);
    for (int i = 0; i < rank; ++i) {
      kinds.push_back(static_cast<fftw_r2r_kind>(below(11)));
      const int longest = std::array{0, 600, 48, 16, 7, 5}.at(rank == 9 ? 0 : rank);
      dimensions[loops + i].n =
          longest == 0 ? 2 : std::max(kinds[i] == FFTW_REDFT00 ? 2 : 1, 1 + below(longest));
    }
    // Enough to be staged in several chunks.
    if (interface == many && below(60) == 0) dimensions[0].n = 1'500'000 / count_of(0) * dimensions[0].n + 1;
    lay_out();
  }

  [[nodiscard]] bool is_real() const { return type == r2c || type == c2r; }
  [[nodiscard]] bool has_reals(int side) const { return type == r2r || type == (side == 0 ? r2c : c2r); }
  // The real numbers from one element to the next.
  [[nodiscard]] int unit(int side) const { return has_reals(side) || interface >= split ? 1 : 2; }
  [[nodiscard]] int extent(size_t i, int side) const {
    return is_real() && !has_reals(side) && i + 1 == dimensions.size() ? dimensions[i].n / 2 + 1
                                                                       : dimensions[i].n;
  }

  // Of each real number of a side, among all of the arrays'.
  [[nodiscard]] std::vector<int> places(int side) const {
    std::vector<int> all{starts.at(side)[0]};
    if (!has_reals(side)) all.push_back(starts.at(side)[1]);
    for (size_t i = dimensions.size(); i-- > 0;) {
      const size_t count = all.size();
      for (int k = 1; k < extent(i, side); ++k) {
        for (size_t j = 0; j < count; ++j)
          all.push_back(all[j] + k * dimensions[i].strides.at(side) * unit(side));
      }
    }
    return all;
  }

  [[nodiscard]] std::string text() const {
    std::string line = "type " + std::to_string(type) + ", interface " + std::to_string(interface) +
                       ", rank " + std::to_string(rank) + (in_place ? ", in place:" : ":");
    for (const auto& [n, strides, embeds] : dimensions)
      line += ' ' + std::to_string(n) + '/' + std::to_string(strides[0]) + ',' + std::to_string(strides[1]);
    return line;
  }

  int below(int limit) { return static_cast<int>(random_() % limit); }

  Type type;
  Interface interface;
  bool in_place, new_arrays, has_embeds = false;
  int sign, rank, reals = 0;
  std::vector<Dimension> dimensions;  // the loops, and then the axes, slowest first
  std::vector<fftw_r2r_kind> kinds;
  std::array<std::array<int, 2>, 2> starts{};  // of each side's real and imaginary parts

 private:
  [[nodiscard]] int count_of(int side) const {
    int count = 1;
    for (size_t i = 0; i < dimensions.size(); ++i) count *= extent(i, side);
    return count;
  }

  void lay_out() {
    has_embeds = interface == many && below(3) != 0;
    const std::mt19937 first = random_;
    // In place, FFTW's cosine and sine transforms are wrong if they also transpose.
    const bool transposes = interface >= guru && (type == dft || rank == 0) && below(4) == 0;
    for (const int side : {0, 1}) {
      if (in_place && !transposes) random_ = first;
      const auto [before, span] = set_strides(side, in_place && transposes);
      const int start = in_place ? 0 : reals, plane = span * unit(side);
      starts.at(side) = {start + before * unit(side),
                         start + before * unit(side) + (interface >= split ? plane : 1)};
      reals = std::max(reals, start + (interface >= split ? 2 : 1) * plane);
    }
  }

  // Returns the elements that lie before the first, and the span of all.
  std::pair<int, int> set_strides(int side, bool is_packed) {
    const bool shares_rows = in_place && is_real(),
               is_loose = (has_embeds || interface >= guru) && !is_packed;
    std::vector<size_t> order(dimensions.size());
    std::iota(order.rbegin(), order.rend(), 0);
    if (interface >= guru) std::shuffle(order.begin() + (shares_rows ? 1 : 0), order.end(), random_);
    if (interface == many && !shares_rows && below(4) == 0)
      std::rotate(order.begin(), order.end() - 1, order.end());
    int step = interface >= many && !shares_rows && !is_packed ? 1 + below(2) : 1, before = 0;
    for (const size_t i : order) {
      const bool is_shared_row = shares_rows && i + 1 == dimensions.size();
      const bool descends = interface >= guru && is_loose && !is_shared_row && below(6) == 0;
      const int padding = is_loose && rank < 9 && below(3) == 0 ? 1 + below(2) : 0;
      Dimension& dimension = dimensions[i];
      dimension.strides.at(side) = descends ? -step : step;
      dimension.embeds.at(side) =
          is_shared_row ? (dimension.n / 2 + 1 + padding) * (2 / unit(side)) : extent(i, side) + padding;
      before += descends ? (extent(i, side) - 1) * step : 0;
      step *= dimension.embeds.at(side);
    }
    return {before, step};
  }

  std::mt19937 random_;
};

// FFTW's function for the precision of Real.
#define FFTW(name) std::get<std::is_same_v<Real, double> ? 0 : 1>(std::pair{&fftw_##name, &fftwf_##name})

template <class Real>
struct Calls {
  using Plan = std::conditional_t<std::is_same_v<Real, double>, fftw_plan, fftwf_plan>;
  using Complex = std::conditional_t<std::is_same_v<Real, double>, fftw_complex, fftwf_complex>;
  static constexpr unsigned flags = FFTW_ESTIMATE | FFTW_UNALIGNED;

  const Drawn& drawn;
  Real* memory;
  Real *ri = memory + drawn.starts[0][0], *ii = memory + drawn.starts[0][1];
  Real *ro = memory + drawn.starts[1][0], *io = memory + drawn.starts[1][1];
  Complex *in = reinterpret_cast<Complex*>(ri), *out = reinterpret_cast<Complex*>(ro);
  int rank = drawn.rank, loops = static_cast<int>(drawn.dimensions.size()) - rank, sign = drawn.sign;
  const fftw_r2r_kind* kinds = drawn.kinds.data();

  [[nodiscard]] Plan plan() const {
    std::vector<int> n, inembed, onembed;
    for (auto axis = drawn.dimensions.begin() + loops; axis != drawn.dimensions.end(); ++axis) {
      n.push_back(axis->n);
      inembed.push_back(axis->embeds[0]);
      onembed.push_back(axis->embeds[1]);
    }
    switch (drawn.interface) {
      case fixed_rank: return of_fixed_rank(n);
      case any_rank: return of_any_rank(n.data());
      case many:
        return advanced(n.data(), drawn.has_embeds ? inembed.data() : nullptr,
                        drawn.has_embeds ? onembed.data() : nullptr);
      case guru:
        return interleaved<fftw_iodim>(FFTW(plan_guru_dft), FFTW(plan_guru_dft_r2c), FFTW(plan_guru_dft_c2r),
                                       FFTW(plan_guru_r2r));
      case guru64:
        return interleaved<fftw_iodim64>(FFTW(plan_guru64_dft), FFTW(plan_guru64_dft_r2c),
                                         FFTW(plan_guru64_dft_c2r), FFTW(plan_guru64_r2r));
      case split:
        return planar<fftw_iodim>(FFTW(plan_guru_split_dft), FFTW(plan_guru_split_dft_r2c),
                                  FFTW(plan_guru_split_dft_c2r));
      default:
        return planar<fftw_iodim64>(FFTW(plan_guru64_split_dft), FFTW(plan_guru64_split_dft_r2c),
                                    FFTW(plan_guru64_split_dft_c2r));
    }
  }

  [[nodiscard]] Plan of_fixed_rank(const std::vector<int>& n) const {
    switch (drawn.type * 10 + rank) {
      case 1: return FFTW(plan_dft_1d)(n[0], in, out, sign, flags);
      case 2: return FFTW(plan_dft_2d)(n[0], n[1], in, out, sign, flags);
      case 3: return FFTW(plan_dft_3d)(n[0], n[1], n[2], in, out, sign, flags);
      case 11: return FFTW(plan_dft_r2c_1d)(n[0], ri, out, flags);
      case 12: return FFTW(plan_dft_r2c_2d)(n[0], n[1], ri, out, flags);
      case 13: return FFTW(plan_dft_r2c_3d)(n[0], n[1], n[2], ri, out, flags);
      case 21: return FFTW(plan_dft_c2r_1d)(n[0], in, ro, flags);
      case 22: return FFTW(plan_dft_c2r_2d)(n[0], n[1], in, ro, flags);
      case 23: return FFTW(plan_dft_c2r_3d)(n[0], n[1], n[2], in, ro, flags);
      case 31: return FFTW(plan_r2r_1d)(n[0], ri, ro, kinds[0], flags);
      case 32: return FFTW(plan_r2r_2d)(n[0], n[1], ri, ro, kinds[0], kinds[1], flags);
      default: return FFTW(plan_r2r_3d)(n[0], n[1], n[2], ri, ro, kinds[0], kinds[1], kinds[2], flags);
    }
  }

  [[nodiscard]] Plan of_any_rank(const int* n) const {
    switch (drawn.type) {
      case dft: return FFTW(plan_dft)(rank, n, in, out, sign, flags);
      case r2c: return FFTW(plan_dft_r2c)(rank, n, ri, out, flags);
      case c2r: return FFTW(plan_dft_c2r)(rank, n, in, ro, flags);
      default: return FFTW(plan_r2r)(rank, n, ri, ro, kinds, flags);
    }
  }

  [[nodiscard]] Plan advanced(const int* n, const int* inembed, const int* onembed) const {
    const auto call = [&](auto function, auto* from, auto* to, auto... more) {
      const Dimension &batch = drawn.dimensions[0], &fastest = drawn.dimensions.back();
      return function(rank, n, batch.n, from, inembed, fastest.strides[0], batch.strides[0], to, onembed,
                      fastest.strides[1], batch.strides[1], more..., flags);
    };
    switch (drawn.type) {
      case dft: return call(FFTW(plan_many_dft), in, out, sign);
      case r2c: return call(FFTW(plan_many_dft_r2c), ri, out);
      case c2r: return call(FFTW(plan_many_dft_c2r), in, ro);
      default: return call(FFTW(plan_many_r2r), ri, ro, kinds);
    }
  }

  template <class IoDim, class Function, class... Arguments>
  Plan as_guru(Function function, Arguments... arguments) const {
    std::vector<IoDim> all;
    all.reserve(drawn.dimensions.size());
    for (const auto& [n, strides, embeds] : drawn.dimensions) all.push_back({n, strides[0], strides[1]});
    return function(rank, all.data() + loops, loops, all.data(), arguments..., flags);
  }

  template <class IoDim, class Dft, class R2c, class C2r, class R2r>
  Plan interleaved(Dft of_dft, R2c of_r2c, C2r of_c2r, R2r of_r2r) const {
    switch (drawn.type) {
      case dft: return as_guru<IoDim>(of_dft, in, out, sign);
      case r2c: return as_guru<IoDim>(of_r2c, ri, out);
      case c2r: return as_guru<IoDim>(of_c2r, in, ro);
      default: return as_guru<IoDim>(of_r2r, ri, ro, kinds);
    }
  }

  template <class IoDim, class Dft, class R2c, class C2r>
  Plan planar(Dft of_dft, R2c of_r2c, C2r of_c2r) const {
    if (drawn.type == dft) return as_guru<IoDim>(of_dft, ri, ii, ro, io);
    return drawn.type == r2c ? as_guru<IoDim>(of_r2c, ri, ro, io) : as_guru<IoDim>(of_c2r, ri, ii, ro);
  }

  void execute_here(Plan plan) const {
    const bool is_split = drawn.interface >= split;
    switch (drawn.type) {
      case dft:
        return is_split ? FFTW(execute_split_dft)(plan, ri, ii, ro, io) : FFTW(execute_dft)(plan, in, out);
      case r2c:
        return is_split ? FFTW(execute_split_dft_r2c)(plan, ri, ro, io)
                        : FFTW(execute_dft_r2c)(plan, ri, out);
      case c2r:
        return is_split ? FFTW(execute_split_dft_c2r)(plan, ri, ii, ro) : FFTW(execute_dft_c2r)(plan, in, ro);
      default: return FFTW(execute_r2r)(plan, ri, ro);
    }
  }
};

template <class Real>
Outcome run(Drawn& drawn, const Lend& lend) {
  Outcome outcome{drawn.text(), false, false, std::numeric_limits<Real>::epsilon(), {}};
  std::vector<Real> before(drawn.reals);
  for (Real& value : before) value = static_cast<Real>(drawn.below(4001) - 2000) / 1024;
  std::vector<Real> after = before, other = before;
  lend(after.data(), after.size() * sizeof(Real), [&](void* memory) {
    const Calls<Real> calls{drawn, static_cast<Real*>(memory)};
    auto* const plan = drawn.new_arrays ? Calls<Real>{drawn, other.data()}.plan() : calls.plan();
    outcome.is_planned = plan != nullptr;
    if (plan != nullptr) drawn.new_arrays ? calls.execute_here(plan) : FFTW(execute)(plan);
    FFTW(destroy_plan)(plan);
  });
  for (const int place : drawn.places(1)) {
    outcome.output.push_back(after[place]);
    after[place] = before[place];
  }
  if (drawn.in_place) {
    // A real row's padding belongs to the complex one.
    for (const int place : drawn.places(0)) after[place] = before[place];
  }
  outcome.wrote_elsewhere = after != before;
  return outcome;
}

}  // namespace

int wanted_plans() {
  const char* const scope = std::getenv("WAVEFFT_TEST_SCOPE");
  return scope != nullptr && std::string(scope) == "quick" ? 500 : 2000;
}

Outcome run_drawn_plan(unsigned number, const Lend& lend) {
  Drawn drawn(number);
  return drawn.below(2) == 0 ? run<float>(drawn, lend) : run<double>(drawn, lend);
}

}  // namespace wavefft::test
