#include "planner/tile/shape.h"

#include <cstdlib>
#include <sstream>

#include "kernels/math/butterfly.h"
#include "support/error.h"
#include "support/numbers.h"

namespace wavefft {

namespace {

constexpr std::string_view convolution_letters = " rbf";

std::string radices_text(const std::vector<int>& radices) {
  std::string text;
  for (const int radix : radices) text += concat(text.empty() ? "" : ".", radix);
  return text;
}

// "rows" if a transformed axis is the fastest on that side, and "cols" if a loop is.
std::string side_text(const Job& job, const Port& port, Place Dim::*side) {
  const int64_t fastest = std::llabs((job.axes[0].*side).offset);
  const bool columns =
      any_of(job.loops, [&](const Dim& loop) { return std::llabs((loop.*side).offset) < fastest; });
  const parts::Mapping mapping = port.has<parts::Mapping>() ? port.get<parts::Mapping>() : parts::Mapping{};
  const bool trigonometric =
      mapping.rule.mirror != 0 || mapping.phase_factors.count != 0 || mapping.rule.overruns;
  return concat(columns                             ? "cols"
                : fastest <= port.element_scalars() ? "rows"
                                                    : "strided",
                port.storage == Storage::planar ? "+planar" : "", port.scalar_bytes() == 2 ? "+half" : "",
                port.has<parts::Twiddles>() ? "+twiddles" : "", port.has<parts::Chirp>() ? "+chirp" : "",
                port.has<parts::Permutation>() ? "+permuted" : "", port.has<parts::Folding>() ? "+fold" : "",
                port.has<parts::Pairing>() ? "+pairs" : "", port.has<parts::Unpaired>() ? "+unpaired" : "",
                port.has<parts::Overflow>() ? "+aside" : "", port.has<parts::Callback>() ? "+callback" : "",
                trigonometric ? "+trig" : "", mapping.rule.gap != 0 ? "+window" : "");
}

class Reader {
 public:
  explicit Reader(const std::string& text) : text_(text) {}

  bool take(char symbol) { return text_.peek() == symbol && text_.ignore(); }
  bool at_end() { return text_.peek() == std::istringstream::traits_type::eof(); }

  // 0 if there is none in range.
  int number(int most) {
    int value = 0;
    return std::isdigit(text_.peek()) != 0 && text_ >> value && value <= most ? value : 0;
  }

  std::vector<int> radices() {
    constexpr size_t most = 5;
    std::vector<int> found;
    if (std::isdigit(text_.peek()) == 0) return found;
    do {
      found.push_back(number(kernels::max_radix));
    } while (found.size() < most && take('.'));
    return found;
  }

 private:
  std::istringstream text_;
};

bool computes(const Factorisation& factorisation, const Job& job, size_t axis) {
  const int points = product(factorisation.convolution_radices);
  const int n = factorisation.convolved;
  if (int64_t{product(factorisation.radices)} * n != complex_length(job, axis)) return false;
  if (job.filter.has_value() != (factorisation.convolution == Convolution::filter)) return false;
  const bool halved = folds_early(job) && factorisation.radices.empty();
  switch (factorisation.convolution) {
    case Convolution::none: return !factorisation.radices.empty();
    case Convolution::rader: return n > 2 && points == n - 1 && largest_prime_factor(n) == n;
    case Convolution::filter: return n > 1 && points == n && factorisation.radices.empty();
    case Convolution::bluestein:
      return factorisation.convolution_radices.size() > 1 && points >= (halved ? n + n / 2 : 2 * n - 1) &&
             points / factorisation.convolution_radices[0] <= n;
  }
  return false;
}

}  // namespace

std::string features_text(const Job& job) {
  std::string text;
  for (const Dim& axis : job.axes) {
    if (axis.mixing != Mixing::none)
      text += concat("+mix", &axis - job.axes.data(), '.', 1 + static_cast<int>(axis.mixing));
  }
  for (const auto& [port, side] : {std::pair{&job.in, "+i"}, {&job.out, "+o"}}) {
    const bool is_single = job.is_double && port->precision == Precision::f32;
    const bool resamples = port->has<parts::Mapping>() && port->get<parts::Mapping>().rule.nyquist != 0;
    for (const auto& [has, name] : {std::pair{port->has<parts::IndexTables>(), "tables"},
                                    {port->has<parts::Factor>(), "factor"},
                                    {port->has<parts::Accumulate>(), "sum"},
                                    {resamples, "nyquist"},
                                    {is_single, "single"}})
      text += has ? concat(side, name) : "";
  }
  if (job.spectrum && job.spectrum->storage == Storage::real) text += "+real";
  if (job.spectrum && job.spectrum->get<parts::Product>().chosen.has_terms) text += "+energy";
  return text;
}

std::string task_text(const Job& job) {
  std::string lengths;
  for (const Dim& axis : job.axes) lengths += concat(lengths.empty() ? "" : "x", axis.length);
  const char* kind = job.filter ? "convolve" : !job.real ? "c2c" : job.reversed ? "c2r" : "r2c";
  const std::string in = side_text(job, job.in, &Dim::in);
  const std::string out = side_text(job, job.out, &Dim::out);
  return concat("fft/", kind, job.spectrum ? "+product" : "", job.swaps_digits() ? "+swap" : "",
                features_text(job), job.is_double ? "/f64/" : "/f32/", lengths, "/", job.reversed ? out : in,
                "/", job.reversed ? in : out);
}

std::string shape_text(const TileShape& shape) {
  std::string text;
  for (const Factorisation& factorisation : shape.axes) {
    text += concat(text.empty() ? "" : "x", radices_text(factorisation.radices));
    if (factorisation.convolution == Convolution::none) continue;
    text += concat(convolution_letters[static_cast<size_t>(factorisation.convolution)],
                   factorisation.convolved, ":", radices_text(factorisation.convolution_radices));
  }
  for (const BatchTile& batch_tile : shape.batch_tiles)
    text += concat("/l", batch_tile.extent, "@", batch_tile.loop + 1);
  return concat(text, shape.halo != 0 ? concat("/h", shape.halo) : "", "/t", shape.threads,
                shape.staged_in ? "i" : "", shape.staged_out ? "o" : "",
                shape.fragments > 1 ? concat("f", shape.fragments) : "");
}

std::optional<TileShape> parse_shape(const std::string& text, const Job& job) {
  constexpr int most_points = 1 << 16;
  Reader reader(text);
  TileShape shape;
  for (size_t axis = 0; axis < job.axes.size(); ++axis) {
    if (axis > 0 && !reader.take('x')) return std::nullopt;
    Factorisation& factorisation = shape.axes.emplace_back(Factorisation{reader.radices()});
    for (const auto kind : {Convolution::rader, Convolution::bluestein, Convolution::filter}) {
      if (!reader.take(convolution_letters[static_cast<size_t>(kind)])) continue;
      factorisation.convolution = kind;
      factorisation.convolved = reader.number(most_points);
      if (reader.take(':')) factorisation.convolution_radices = reader.radices();
    }
    if (!computes(factorisation, job, axis)) return std::nullopt;
  }
  while (reader.take('/') && reader.take('l')) {
    const int extent = reader.number(most_points);
    const size_t loop = reader.take('@') ? reader.number(static_cast<int>(job.loops.size())) : 0;
    const bool repeated = !shape.batch_tiles.empty() && shape.batch_tiles[0].loop + 1 == loop;
    if (extent == 0 || loop == 0 || repeated || shape.batch_tiles.size() == kernels::max_batch_tiles)
      return std::nullopt;
    shape.batch_tiles.push_back({loop - 1, extent});
  }
  if (reader.take('h')) {
    shape.halo = reader.number(most_points);
    if (shape.halo == 0 || !reader.take('/')) return std::nullopt;
  }
  shape.threads = reader.take('t') ? reader.number(most_points) : 0;
  shape.staged_in = reader.take('i');
  shape.staged_out = reader.take('o');
  if (reader.take('f')) shape.fragments = reader.number(job.is_double ? 4 : 2);
  if (shape.threads == 0 || shape.fragments % 3 == 0 || !reader.at_end()) return std::nullopt;
  return shape;
}

}  // namespace wavefft
