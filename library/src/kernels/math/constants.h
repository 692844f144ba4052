// The roots of unity inside a butterfly, computed by the compiler. Device code has no long double, so the
// series are summed in pairs of doubles and rounded once.
#pragma once

namespace wavefft::kernels {

// The unevaluated sum high + low.
struct Wide {
  double high, low;
};

constexpr Wide operator+(Wide a, Wide b) {
  const double sum = a.high + b.high;
  const double part = sum - a.high;
  const double error = (a.high - (sum - part)) + (b.high - part) + (a.low + b.low);
  const double high = sum + error;
  return {high, error - (high - sum)};
}

// The leading 26 bits, whose products are exact.
constexpr double upper_bits(double x) {
  const double shifted = x * 134217728.0 + x;
  return shifted - (shifted - x);
}

constexpr Wide operator*(Wide a, Wide b) {
  const double a1 = upper_bits(a.high);
  const double b1 = upper_bits(b.high);
  const double a2 = (a.high - a1) + a.low;
  const double b2 = (b.high - b1) + b.low;
  return Wide{a1 * b1, 0} + Wide{a1 * b2 + a2 * b1 + a2 * b2, 0};
}

constexpr Wide operator/(Wide a, Wide b) {
  const double first = a.high / b.high;
  return Wide{first, 0} + Wide{(a + b * Wide{-first, 0}).high / b.high, 0};
}

// cos and sin of 2 pi k / N, and the smaller of the two divided by the larger.
template <class Real, int N>
struct Roots {
  Real cos[N], sin[N], ratio[N];

  static constexpr bool mostly_real(int k) { return (8 * k + N) / (2 * N) % 2 == 0; }
};

// Not a constructor: NVRTC would skip it for a static object, and leave zeros.
template <class Real, int N>
constexpr Roots<Real, N> find_roots() {
  const Wide angle = Wide{6.283185307179586, 2.4492935982947064e-16} / Wide{N, 0};
  Wide first[2]{{1, 0}, {0, 0}};
  Wide term{1, 0};
  for (int i = 1; term.high > 1e-24 || term.high < -1e-24; ++i) {
    term = term * angle / Wide{i % 2 == 0 ? -1.0 * i : 1.0 * i, 0};
    first[i % 2] = first[i % 2] + term;
  }
  Roots<Real, N> roots{{1}, {}, {}};
  Wide c{1, 0};
  Wide s{0, 0};
  for (int k = 1; 2 * k <= N; ++k) {
    const Wide next = c * first[0] + s * Wide{-first[1].high, -first[1].low};
    s = s * first[0] + c * first[1];
    c = next;
    roots.cos[k] = static_cast<Real>(c.high);
    roots.sin[k] = static_cast<Real>(s.high);
    roots.ratio[k] = static_cast<Real>((roots.mostly_real(k) ? s / c : c / s).high);
    roots.cos[N - k] = roots.cos[k];
    roots.sin[N - k] = -roots.sin[k];
    roots.ratio[N - k] = -roots.ratio[k];
  }
  return roots;
}

}  // namespace wavefft::kernels
