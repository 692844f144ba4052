#include "tests/draw/coverage.h"

#include <iomanip>
#include <set>
#include <sstream>
#include <utility>

namespace wavefft::test {
namespace {

using Names = std::vector<std::string>;

Names operator+(Names some, const Names& more) {
  append(some, more);
  return some;
}

// The others are what on_chip may do: a tile in registers, either way with a large prime factor, and shifted
// windows.
Names of_one_pass() { return {"on_chip", "held", "rader", "chirp", "halo"}; }
Names without(Names names, const Names& others) {
  erase_if(names,
           [&](const std::string& name) { return std::count(others.begin(), others.end(), name) != 0; });
  return names;
}

Names of_axes() {
  return Names{"fuse",      "axis_by_axis", "mapped_axis", "shared_tile", "split",   "buffered",
               "transpose", "bluestein",    "long_rader",  "rendezvous",  "unpaired"} +
         of_one_pass();
}
Names of_transforms() { return Names{"sub_batches", "in_turns"} + of_axes(); }
Names of_products() { return of_transforms() + Names{"energy", "matrix"}; }
Names of_all() { return of_products() + Names{"in_place", "bands", "strips"}; }
// Only a real inverse leaves a column unpaired.
Names paired(const Names& names) { return without(names, {"unpaired"}); }

template <class Test>
bool any_axis(const Problem& problem, const Test& test) {
  return any_of(problem.axes, test) || any_of(problem.loops, test);
}

bool has_walls(const Problem& problem) {
  return any_axis(problem, [](const Axis& axis) { return !is_fourier(axis.kind); });
}

// A feature, or a solver that calls others, and the solvers that it can meet.
struct Row {
  std::string name;
  Names solvers;
  bool (*is_in)(const Problem&) = nullptr;
};

// A new feature or solver joins the draw here.
const std::vector<Row>& rows() {
  using P = const Problem&;
  using A = const Axis&;
  static const std::vector<Row> all{
      {"input window", of_products(),
       [](P p) { return any_axis(p, [](A a) { return a.in_window.drops_some(); }); }},
      {"output window", of_products(),
       [](P p) { return any_axis(p, [](A a) { return a.out_window.drops_some(); }); }},
      {"complex product", paired(of_products()), [](P p) { return p.kind == Kind::complex_convolution; }},
      {"real product", of_products(), [](P p) { return p.kind == Kind::real_convolution; }},
      {"cosine or sine", of_products(), has_walls},
      {"real forward", paired(of_transforms()), [](P p) { return p.kind == Kind::real_forward; }},
      {"real inverse", of_transforms(), [](P p) { return p.kind == Kind::real_inverse; }},
      {"full spectrum", paired(of_transforms()),
       [](P p) { return p.kind == Kind::complex_forward && p.in.storage == Storage::real; }},
      {"callbacks", without(of_products(), {"in_turns", "unpaired"}), [](P p) { return p.in.calls_back(); }},
      {"planar", of_all(),
       [](P p) { return p.in.storage == Storage::planar || p.out.storage == Storage::planar; }},
      {"half", of_all(), [](P p) { return p.precision < Precision::f32; }},
      {"offsets", of_all(), [](P p) { return p.in.offsets[0] != 0; }},
      {"negative strides", of_products(),
       [](P p) { return any_axis(p, [](A a) { return a.in_stride < 0 || a.out_stride < 0; }); }},
      {"in place", without(of_all(), {"in_turns"}), [](P p) { return p.in_place; }},
      {"input factor", of_products(), [](P p) { return p.in.factor.has_value(); }},
      {"output factor", of_products(), [](P p) { return p.out.factor.has_value(); }},
      {"accumulating", of_products(), [](P p) { return p.accumulates; }},
      {"side's format", of_all(), [](P p) { return p.in.precision || p.out.precision; }},
      {"real spectrum", of_products(), [](P p) { return p.convolves() && p.spectrum != Domain::complex; }},
      {"output channels", of_products(),
       [](P p) { return any_axis(p, [](A a) { return a.channels == Channels::outputs; }); }},
      {"product, walls", of_products(), [](P p) { return p.convolves() && has_walls(p); }},
      {"split Nyquist", of_transforms(),
       [](P p) { return any_axis(p, [](A a) { return a.in_window.has_nyquist; }); }},
      {"joined Nyquist", paired(of_transforms()),
       [](P p) { return any_axis(p, [](A a) { return a.out_window.has_nyquist; }); }},
      {"sub_batches", of_products()},
      {"in_turns", of_axes() + Names{"energy", "matrix"}},
      {"energy", of_axes()},
      {"matrix", of_axes()},
      {"fuse",
       without(of_axes(), {"fuse", "held", "halo", "rendezvous", "buffered", "transpose", "long_rader"}) +
           Names{"matrix"}},
      {"axis_by_axis", of_axes()},
      {"mapped_axis", without(of_axes(), {"axis_by_axis", "mapped_axis", "shared_tile"})},
      {"shared_tile", of_one_pass()},
      {"split", without(of_axes(), {"axis_by_axis", "mapped_axis", "shared_tile"})},
      {"buffered", without(of_one_pass(), {"halo"}) + Names{"transpose", "unpaired"}},
      // Bluestein's padded length is smooth, so it meets neither Rader's algorithm nor a second chirp.
      {"bluestein", {"fuse", "split", "on_chip", "held", "unpaired"}},
      {"long_rader", {"fuse", "split", "on_chip", "held", "unpaired"}},
      {"on_chip", {"held", "rendezvous", "rader", "chirp", "halo", "unpaired"}},
      {"in_place", {"bands", "strips", "transpose"}},
      {"bands", {"transpose"}},
      {"strips", {"transpose"}}};
  return all;
}

}  // namespace

void Coverage::count(const Problem& given, const Schedule& schedule) {
  const Problem problem = normal_form(given);
  Names around;  // the features, and then the solvers that are open
  for (const Row& row : rows()) {
    if (row.is_in != nullptr && row.is_in(problem)) around.push_back(row.name);
  }
  std::set<std::pair<std::string, std::string>> met;
  std::string solver;
  for (const char letter : schedule.derivation) {
    if (letter == ')') {
      around.pop_back();
    } else if (letter != '(') {
      solver += letter;
    } else {
      for (const std::string& outer : around) met.emplace(outer, solver);
      around.push_back(std::exchange(solver, ""));
    }
  }
  const std::lock_guard lock(mutex_);
  for (const auto& pair : met) ++counts_[pair];
}

std::string Coverage::table() const {
  std::ostringstream text;
  text << std::setw(17) << "";
  for (const std::string& solver : of_all()) text << std::setw(13) << solver;
  for (const Row& row : rows()) {
    text << '\n' << std::setw(17) << row.name;
    for (const std::string& solver : of_all()) {
      const auto found = counts_.find({row.name, solver});
      text << std::setw(13) << (found == counts_.end() ? "-" : std::to_string(found->second));
    }
  }
  return text.str() + '\n';
}

testing::AssertionResult Coverage::is_complete() const {
  auto unexpected = counts_;
  std::string faults;
  for (const Row& row : rows()) {
    for (const std::string& solver : row.solvers) {
      if (unexpected.erase({row.name, solver}) == 0) faults += "\n" + row.name + " never met " + solver;
    }
  }
  for (const auto& [pair, count] : unexpected)
    faults += "\n" + pair.first + " met " + pair.second + ", which is not listed as possible";
  return faults.empty() ? testing::AssertionSuccess() : testing::AssertionFailure() << faults;
}

}  // namespace wavefft::test
