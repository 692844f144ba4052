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

// The others are what on_chip may do: a tile in registers, and either way with a large prime factor.
Names of_one_pass() { return {"on_chip", "held", "rader", "chirp"}; }
Names of_transforms() {
  return Names{"sub_batches", "fuse",        "axis_by_axis", "split",  "bluestein", "rendezvous",
               "mapped_axis", "shared_tile", "in_turns",     "energy", "matrix"} +
         of_one_pass();
}
Names of_all() { return of_transforms() + Names{"in_place", "bands", "strips", "transpose"}; }
Names with_unpaired(const Names& names) { return names + Names{"unpaired"}; }

template <class Test>
bool any_axis(const Problem& problem, const Test& test) {
  return any_of(problem.axes, test) || any_of(problem.loops, test);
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
      {"input window", with_unpaired(of_transforms()),
       [](P p) { return any_axis(p, [](A a) { return a.in_window.drops_some(); }); }},
      {"output window", with_unpaired(of_transforms()),
       [](P p) { return any_axis(p, [](A a) { return a.out_window.drops_some(); }); }},
      {"complex product", of_transforms(), [](P p) { return p.kind == Kind::complex_convolution; }},
      {"real product", with_unpaired(of_transforms()), [](P p) { return p.kind == Kind::real_convolution; }},
      {"cosine or sine", of_transforms(),
       [](P p) { return any_axis(p, [](A a) { return !is_fourier(a.kind); }); }},
      {"real forward", of_transforms(), [](P p) { return p.kind == Kind::real_forward; }},
      {"real inverse", with_unpaired(of_transforms()), [](P p) { return p.kind == Kind::real_inverse; }},
      {"full spectrum", of_transforms(),
       [](P p) { return p.kind == Kind::complex_forward && p.in.storage == Storage::real; }},
      {"callbacks", of_transforms() + Names{"transpose"}, [](P p) { return p.in.calls_back(); }},
      {"planar", with_unpaired(of_all()),
       [](P p) { return p.in.storage == Storage::planar || p.out.storage == Storage::planar; }},
      {"half", with_unpaired(of_all()), [](P p) { return p.precision < Precision::f32; }},
      {"offsets", with_unpaired(of_all()), [](P p) { return p.in.offsets[0] != 0; }},
      {"negative strides", of_transforms() + Names{"unpaired", "transpose"},
       [](P p) { return any_axis(p, [](A a) { return a.in_stride < 0 || a.out_stride < 0; }); }},
      {"in place", with_unpaired(of_all()), [](P p) { return p.in_place; }},
      {"input factor", {}, [](P p) { return p.in.factor.has_value(); }},
      {"output factor", {}, [](P p) { return p.out.factor.has_value(); }},
      {"accumulating", {}, [](P p) { return p.accumulates; }},
      {"two formats", {}, [](P p) { return p.in.precision || p.out.precision; }},
      {"real spectrum", {}, [](P p) { return p.convolves() && p.spectrum != Domain::complex; }},
      {"output channels",
       {},
       [](P p) { return any_axis(p, [](A a) { return a.channels == Channels::outputs; }); }},
      {"product with walls",
       {},
       [](P p) { return p.convolves() && any_axis(p, [](A a) { return !is_fourier(a.kind); }); }},
      {"split Nyquist", {}, [](P p) { return any_axis(p, [](A a) { return a.in_window.has_nyquist; }); }},
      {"joined Nyquist", {}, [](P p) { return any_axis(p, [](A a) { return a.out_window.has_nyquist; }); }},
      {"in_turns", {}},
      {"energy", {}},
      {"matrix", {}},
      {"shared_tile", {}},
      {"mapped_axis", {}},
      {"sub_batches", with_unpaired(of_transforms())},
      {"fuse", {"axis_by_axis", "split", "bluestein", "on_chip", "rader", "chirp", "unpaired"}},
      {"axis_by_axis", Names{"fuse", "split", "bluestein", "rendezvous", "unpaired"} + of_one_pass()},
      {"split", Names{"fuse", "split", "bluestein", "rendezvous", "unpaired"} + of_one_pass()},
      // Bluestein's padded length is smooth, so it meets neither Rader's algorithm nor a second chirp.
      {"bluestein", {"fuse", "split", "on_chip", "held", "unpaired"}},
      {"on_chip", {"held", "rendezvous", "rader", "chirp", "unpaired"}},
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
  for (const std::string& solver : with_unpaired(of_all())) text << std::setw(13) << solver;
  for (const Row& row : rows()) {
    text << '\n' << std::setw(17) << row.name;
    for (const std::string& solver : with_unpaired(of_all())) {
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
