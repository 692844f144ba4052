// The constants that kernels read. A spec says what a table holds, and is the key under which plans share it.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <numeric>
#include <vector>

#include "device/device.h"

namespace wavefft {

struct TableSpec {
  enum class Kind {
    roots,             // [i][m] = exp(-2 pi i (start + m step 2^i) / length), for i < rows and m < count
    powers,            // [i][m] = exp(-2 pi i m (i + 1) / length), likewise
    chirp,             // exp(pi i m^2 / length), for m < count
    bluestein_filter,  // the spectrum, of `count` points, of the conjugate chirp; frequency k in row k % rows
    rader_filter,      // the spectrum of the roots of a prime length, in the order of rader_order()
    rader_order,       // that order, as ints
    rader_places,      // its inverse: 0, and then 1 more than the index in it of 1, 2, ...
    literal,           // the bytes that the spec itself has
    zeros,             // `count` bytes, which kernels may write
  };

  Kind kind = Kind::roots;
  bool is_double = false;
  int64_t length = 0;
  int64_t count = 0;
  int64_t rows = 1;
  int64_t step = 1;
  int64_t start = 0;
  std::shared_ptr<const std::vector<char>> literal = nullptr;

  [[nodiscard]] size_t bytes() const;
  bool operator<(const TableSpec& other) const;
};

template <class T>
TableSpec literal_table(const T* items, size_t count) {
  TableSpec table{TableSpec::Kind::literal};
  const auto* const bytes = reinterpret_cast<const char*>(items);
  table.literal = std::make_shared<const std::vector<char>>(bytes, bytes + count * sizeof(T));
  return table;
}

// A convolution of Rader's that is a matrix with coprime sides is one in two dimensions, which needs no
// twiddles between its passes. That is the prime-factor algorithm, and its reordering costs nothing here.
inline bool has_coprime_sides(int64_t rows, int64_t points) {
  return rows > 1 && std::gcd(rows, points / rows) == 1;
}

// g^0, g^1, ... g^(p - 2) modulo a prime p, for its least generator g. As a matrix with coprime sides, row r
// and column c have the exponent r cols + c rows instead.
std::vector<int> rader_order(int prime, int64_t rows = 1);
inline TableSpec rader_order_spec(int64_t prime, int64_t rows, bool inverted = false) {
  return {inverted ? TableSpec::Kind::rader_places : TableSpec::Kind::rader_order, false, prime,
          inverted ? prime : prime - 1, rows};
}

// Makes a table in a device's memory.
using TableMaker = std::shared_ptr<const void> (*)(const TableSpec&, Device&);
std::shared_ptr<const void> made_on_host(const TableSpec& spec, Device& device);

// It is made if no plan holds it yet, and freed with its last holder.
std::shared_ptr<const void> shared_table(const TableSpec& spec, Device& device,
                                         TableMaker make = made_on_host);

}  // namespace wavefft
