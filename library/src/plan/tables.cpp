#include "plan/tables.h"

#include <map>
#include <mutex>
#include <string_view>
#include <tuple>
#include <utility>

#include "plan/roots.h"
#include "support/forks.h"
#include "support/numbers.h"

namespace wavefft {

namespace {

using kernels::Complex;
using Kind = TableSpec::Kind;

int64_t product_modulo(int64_t a, int64_t b, int64_t n) {
  __extension__ using Wide = unsigned __int128;
  return static_cast<int64_t>(static_cast<Wide>(a) * static_cast<Wide>(b) % static_cast<Wide>(n));
}

int64_t power_modulo(int64_t base, int64_t exponent, int64_t n) {
  int64_t power = 1;
  for (; exponent != 0; exponent /= 2, base = product_modulo(base, base, n)) {
    if (exponent % 2 != 0) power = product_modulo(power, base, n);
  }
  return power;
}

// The factors that make a forward transform, a product and another forward transform sum x[t] * h[j + t].
template <class Real, class Work>
std::vector<Complex<Real>> filter_in(const TableSpec& spec, const std::function<Precise(int64_t)>& h) {
  const int64_t n = spec.count;
  const std::vector<Complex<Work>> values = spectrum<Work>(n, h);
  std::vector<Complex<Real>> table(n);
  const int64_t pitch = n / spec.rows;
  const bool by_residues = spec.kind == Kind::rader_filter && has_coprime_sides(spec.rows, n);
  for (int64_t k = 0; k < n; ++k) {
    const Complex<Work> z = values[k == 0 ? 0 : n - k];
    table[k % spec.rows * pitch + (by_residues ? k % pitch : k / spec.rows)] =
        rounded<Real, Work>({z.re / static_cast<Work>(n), z.im / static_cast<Work>(n)});
  }
  return table;
}

template <class Real>
std::vector<Complex<Real>> filter(const TableSpec& spec, const std::function<Precise(int64_t)>& h) {
  // Long double is slow and large, and the error bound of a long transform has room for a filter in double.
  constexpr int64_t longest_in_long_double = 1 << 18;
  return spec.is_double && spec.count <= longest_in_long_double ? filter_in<Real, long double>(spec, h)
                                                                : filter_in<Real, double>(spec, h);
}

template <class Real>
std::vector<Complex<Real>> compute(const TableSpec& spec) {
  const int64_t n = spec.length;
  if (spec.kind == Kind::rader_filter) {
    const std::vector<int> order = rader_order(static_cast<int>(n));
    const RootTable roots(n);
    return filter<Real>(spec, [&](int64_t m) { return roots(order[m]); });
  }
  const RootTable roots(spec.kind <= Kind::powers ? n : 2 * n);
  const auto chirp = [&](int64_t m) { return roots(product_modulo(m, m, 2 * n)); };
  if (spec.kind == Kind::bluestein_filter) {
    // No sum reaches past 2n - 2, and zeros there add no rounding error.
    return filter<Real>(spec, [&](int64_t m) { return m < 2 * n - 1 ? chirp(m) : Precise{0, 0}; });
  }
  std::vector<Complex<Real>> table;
  table.reserve(spec.rows * spec.count);
  for (int64_t row = 0; row < spec.rows; ++row) {
    for (int64_t m = 0; m < spec.count; ++m) {
      const int64_t exponent =
          spec.kind == Kind::powers ? m * (row + 1) : spec.start + (m * spec.step << row);
      table.push_back(rounded<Real>(spec.kind == Kind::chirp ? conj(chirp(m)) : roots(exponent % n)));
    }
  }
  return table;
}

std::vector<int> rader_places(int prime, int64_t rows) {
  std::vector<int> places(prime);
  int place = 0;
  for (const int element : rader_order(prime, rows)) places[element] = ++place;
  return places;
}

template <class T>
std::shared_ptr<const void> upload(const std::vector<T>& values, Device& device) {
  const size_t bytes = values.size() * sizeof(T);
  const std::shared_ptr<void> memory = owned(device, bytes);
  device.transfer(memory.get(), values.data(), bytes);
  return memory;
}

class TableCache {
 public:
  std::shared_ptr<const void> get(const TableSpec& spec, Device& device, TableMaker make) {
    const Key key{&device, device.generation(), spec};
    if (auto table = remember(key, nullptr)) return table;
    // Computed outside the lock. If two threads race, the second one's copy is dropped.
    return remember(key, make(spec, device));
  }

 private:
  using Key = std::tuple<const Device*, uint64_t, TableSpec>;  // with the device's generation

  // Returns the table that is held under the key, which is `table` if there was none.
  std::shared_ptr<const void> remember(const Key& key, const std::shared_ptr<const void>& table) {
    const std::lock_guard lock(mutex_);
    if (tables_.size() >= next_sweep_) {
      for (auto entry = tables_.begin(); entry != tables_.end();) {
        entry = entry->second.expired() ? tables_.erase(entry) : std::next(entry);
      }
      next_sweep_ = 2 * tables_.size() + 64;
    }
    std::weak_ptr<const void>& entry = tables_[key];
    if (auto held = entry.lock()) return held;
    entry = table;
    return table;
  }

  std::mutex mutex_;
  std::map<Key, std::weak_ptr<const void>> tables_;
  size_t next_sweep_ = 0;
};

}  // namespace

size_t TableSpec::bytes() const {
  if (kind == Kind::literal) return literal->size();
  if (kind == Kind::zeros) return static_cast<size_t>(count);
  if (kind == Kind::rader_order || kind == Kind::rader_places) return count * sizeof(int);
  return static_cast<size_t>(kind == Kind::roots ? rows * count : count) * (is_double ? 16 : 8);
}

bool TableSpec::operator<(const TableSpec& other) const {
  const auto fields = [](const TableSpec& spec) {
    return std::tie(spec.kind, spec.is_double, spec.length, spec.count, spec.rows, spec.step, spec.start);
  };
  if (fields(*this) != fields(other) || literal == other.literal) return fields(*this) < fields(other);
  return std::string_view(literal->data(), bytes()) < std::string_view(other.literal->data(), other.bytes());
}

std::vector<int> rader_order(int prime, int64_t rows) {
  const std::vector<int64_t> factors = prime_factors(prime - 1);
  int64_t generator = 1;
  while (any_of(factors,
                [&](int64_t factor) { return power_modulo(generator, (prime - 1) / factor, prime) == 1; }))
    ++generator;
  std::vector<int> order(prime - 1, 1);
  for (size_t i = 1; i < order.size(); ++i) order[i] = static_cast<int>(order[i - 1] * generator % prime);
  const int64_t points = prime - 1, cols = points / rows;
  if (!has_coprime_sides(rows, points)) return order;
  std::vector<int> matrix(points);
  for (int64_t i = 0; i < points; ++i) matrix[i] = order[(i / cols * cols + i % cols * rows) % points];
  return matrix;
}

std::shared_ptr<const void> made_on_host(const TableSpec& spec, Device& device) {
  if (spec.kind == Kind::literal) return upload(*spec.literal, device);
  if (spec.kind == Kind::rader_order)
    return upload(rader_order(static_cast<int>(spec.length), spec.rows), device);
  if (spec.kind == Kind::rader_places)
    return upload(rader_places(static_cast<int>(spec.length), spec.rows), device);
  if (spec.kind != Kind::zeros)
    return spec.is_double ? upload(compute<double>(spec), device) : upload(compute<float>(spec), device);
  const std::shared_ptr<void> memory = owned(device, spec.bytes());
  device.time([&](Stream stream) { device.enqueue_zeros(memory.get(), spec.bytes(), stream); });
  return memory;
}

std::shared_ptr<const void> shared_table(const TableSpec& spec, Device& device, TableMaker make) {
  return of_this_process<TableCache>().get(spec, device, make);
}

}  // namespace wavefft
