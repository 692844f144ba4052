#include "bench/operators/pointwise.h"

#include "common/device/for_each.h"

namespace wavefft::bench {
namespace {

using client::device::for_each;
using Single = client::device::Pair<float>;
using Double = client::device::Pair<double>;

// By divisions of 32 bits, which are several times as quick.
struct Place {
  int x, y, z, grid;

  WAVEFFT_ANYWHERE Place(int64_t index, uint32_t row, uint32_t side) {
    const uint32_t line = static_cast<uint32_t>(index) / row, plane = line / side;
    x = static_cast<int>(index - int64_t{line} * row);
    y = static_cast<int>(line % side);
    z = static_cast<int>(plane % side);
    grid = static_cast<int>(plane / side);
  }
};

struct Pad {
  const Double* modes;
  Double* grids;
  Corner corner;

  WAVEFFT_ANYWHERE void operator()(int64_t index) const {
    const auto [first, last, n, row, halved] = corner;
    const Place at(index, row, n);
    const int gap = n - corner.side();
    const auto is_kept = [&, first = first](int i) { return i < first || i >= first + gap; };
    const auto closed = [&, first = first](int i) { return i < first ? i : i - gap; };
    const int64_t line = (int64_t{at.grid} * corner.side() + closed(at.z)) * corner.side() + closed(at.y);
    const bool is_mode = (halved ? at.x < first : is_kept(at.x)) && is_kept(at.y) && is_kept(at.z);
    grids[index] = is_mode ? modes[line * (halved ? first : corner.side()) + closed(at.x)] : Double{0, 0};
  }
};

struct Crop {
  const Double* grids;
  Double* modes;
  Corner corner;

  WAVEFFT_ANYWHERE void operator()(int64_t index) const {
    const Place at(index, corner.halved ? corner.first : corner.side(), corner.side());
    const auto opened = [&](int i) { return i < corner.first ? i : i + corner.n - corner.side(); };
    modes[index] =
        grids[((int64_t{at.grid} * corner.n + opened(at.z)) * corner.n + opened(at.y)) * corner.row +
              opened(at.x)];
  }
};

struct Potential {
  Double* grids;
  const double* potential;
  uint32_t points;

  WAVEFFT_ANYWHERE void operator()(int64_t index) const {
    grids[index] = grids[index] * potential[static_cast<uint32_t>(index) % points];
  }
};

// Two points at a time.
struct Products {
  const Double* fields;
  Double* products;
  int64_t size;

  WAVEFFT_ANYWHERE void operator()(int64_t index) const {
    const Double u[3] = {fields[index], fields[index + size], fields[index + 2 * size]};
    for (int i = 0; i < 3; ++i) {
      for (int j = i; j < 3; ++j, index += size) products[index] = {u[i].re * u[j].re, u[i].im * u[j].im};
    }
  }
};

struct Mesh {
  const Single* density;
  const float* green;
  Single* fields;
  int n;
  int64_t size;

  WAVEFFT_ANYWHERE double operator()(int64_t index) const {
    const Place at(index, n / 2 + 1, n);
    const Single charge = density[index];
    const float weight = green[index];
    const Single turned = Single{-charge.im, charge.re} * weight;
    fields[index] = turned * static_cast<float>(wave_number(at.x, n));
    fields[index + size] = turned * static_cast<float>(wave_number(at.y, n));
    fields[index + 2 * size] = turned * static_cast<float>(wave_number(at.z, n));
    return weight * charge.norm() * (wave_number(at.x, n) == 0 ? 1.F : 2.F);
  }
};

}  // namespace

void pad(const Complex* modes, Complex* grids, Corner corner, int count) {
  for_each(count * corner.all(),
           Pad{reinterpret_cast<const Double*>(modes), reinterpret_cast<Double*>(grids), corner});
}

void crop(const Complex* grids, Complex* modes, Corner corner, int count) {
  for_each(count * corner.kept(),
           Crop{reinterpret_cast<const Double*>(grids), reinterpret_cast<Double*>(modes), corner});
}

void multiply_by_potential(Complex* grids, const double* potential, int64_t points, int count) {
  for_each(count * points,
           Potential{reinterpret_cast<Double*>(grids), potential, static_cast<uint32_t>(points)});
}

void multiply_in_pairs(const double* fields, double* products, int64_t points) {
  for_each(points / 2, Products{reinterpret_cast<const Double*>(fields), reinterpret_cast<Double*>(products),
                                points / 2});
}

void solve_mesh(const std::complex<float>* density, const float* green, std::complex<float>* fields,
                double* energy, int n) {
  const int64_t size = int64_t{n / 2 + 1} * n * n;
  const Mesh mesh{reinterpret_cast<const Single*>(density), green, reinterpret_cast<Single*>(fields), n,
                  size};
  client::device::enqueue_sum(size, mesh, energy + 1, energy);
}

}  // namespace wavefft::bench
