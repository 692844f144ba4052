// A job with no transformed axis. Tiles span the loop that is fastest in the input (the columns), the one
// that is fastest in the output (the rows) and, where those are short, a third (the matrices).

#include <algorithm>
#include <cstdlib>
#include <numeric>

#include "codegen/template_id.h"
#include "planner/cost/banks.h"
#include "planner/cost/cost.h"
#include "planner/solvers/solvers.h"
#include "planner/tile/general_launch.h"
#include "planner/tile/launch.h"
#include "planner/tile/passed_words.h"
#include "support/error.h"
#include "support/numbers.h"

namespace wavefft::solvers {

namespace {

constexpr int longest_short_side = 256;
constexpr int most_tile_bytes = 48 * kibibyte;

struct Matrices {
  Dim rows, cols, matrices;
  std::vector<Dim> others;
  bool straight = false;
  bool exchanges = false;  // in place, two of the others change places, and with them whole tiles
};

struct Shape {
  int cols, rows, matrices, halo, threads;
  bool mirrored = false;

  [[nodiscard]] std::string text() const {
    using std::to_string;
    return to_string(cols) + 'x' + to_string(rows) + 'x' + to_string(matrices) + "/h" + to_string(halo) +
           "/t" + to_string(threads) + (mirrored ? "m" : "");
  }
};

// In shared memory, which has the precision of the arithmetic.
int cell_bytes(const Job& job) { return job.value_bytes() / (job.in.storage == Storage::real ? 2 : 1); }

bool stays(const Dim& loop) { return loop.in.offset == loop.out.offset; }

bool form_a_square(const Dim& a, const Dim& b) {
  return a.length == b.length && a.in.offset == b.out.offset && a.out.offset == b.in.offset;
}

Matrices view_of(const Job& job, bool may_exchange) {
  Matrices view;
  std::vector<Dim>& loops = view.others = job.loops;
  const auto take_fastest = [&](Place Dim::*side) {
    if (loops.empty()) return Dim{};
    const auto fastest = std::min_element(loops.begin(), loops.end(), [&](const Dim& a, const Dim& b) {
      return std::llabs((a.*side).offset) < std::llabs((b.*side).offset);
    });
    const Dim taken = *fastest;
    loops.erase(fastest);
    return taken;
  };
  view.cols = take_fastest(&Dim::in);
  std::vector<Dim> square = loops;
  erase_if(square, stays);
  view.exchanges =
      may_exchange && stays(view.cols) && square.size() == 2 && form_a_square(square[0], square[1]);
  if (view.exchanges) erase_if(loops, std::not_fn(stays));
  view.rows = take_fastest(&Dim::out);
  view.matrices = take_fastest(&Dim::out);
  if (view.exchanges) append(loops, square);
  view.straight =
      view.rows.length == 1 || std::llabs(view.cols.out.offset) < std::llabs(view.rows.out.offset);
  return view;
}

// Tiles follow each other along the output's rows, so that neighbours in time write neighbouring memory.
std::vector<TiledLoop> grid_of(const Matrices& view, const Shape& shape) {
  std::vector<TiledLoop> grid{
      {view.rows, shape.rows}, {view.cols, shape.cols}, {view.matrices, shape.matrices}};
  grid[0].dim.length += shape.halo;
  for (const Dim& loop : view.others) grid.push_back({loop, 1});
  return grid;
}

int best_pitch(const Shape& shape, bool straight, int banks) {
  const int count = std::min(8 * banks, shape.cols * shape.rows * shape.matrices);
  std::pair<int, int> best{INT32_MAX, shape.cols};
  for (int pitch = shape.cols; pitch < shape.cols + std::min(banks, 1 + ceil_div(shape.cols, 8)) && !straight;
       ++pitch) {
    std::vector<int> cells;
    cells.reserve(2 * count);
    for (int i = 0; i < count; ++i) cells.push_back(i / shape.cols * pitch + i % shape.cols);
    for (int i = 0; i < count; ++i) {
      const int row = i / (shape.rows * shape.cols) * shape.rows + i % shape.rows;
      cells.push_back(row * pitch + i / shape.rows % shape.cols);
    }
    best = std::min(best, {bank_clocks(cells, banks), pitch});
  }
  return best.second;
}

Launch transpose_launch(const Job& job, const Matrices& view, const Shape& shape, const std::string& task,
                        bool general, const Traits& traits) {
  Launch launch;
  launch.task = task;
  launch.shape = shape.text();
  launch.bytes_moved = job.bytes_moved();
  kernels::TransposeProgram program;
  program.cols = shape.cols;
  program.rows = shape.rows;
  program.matrices = shape.matrices;
  program.halo = shape.halo;
  program.straight = view.straight;
  program.pitch = best_pitch(shape, view.straight, bank_count(traits, cell_bytes(job)));
  program.mirrored = shape.mirrored;
  program.grid_loops = set_grid(launch, grid_of(view, shape), traits);
  const auto axes = [&](Place Dim::*side) {
    return std::vector<TileAxis>{
        {shape.rows, view.rows.*side}, {shape.cols, view.cols.*side}, {shape.matrices, view.matrices.*side}};
  };
  program.in = set_port(launch.passes[0], Role::load, job.in, axes(&Dim::in), job.is_double);
  program.out = set_port(launch.passes[0], Role::store, job.out, axes(&Dim::out), job.is_double);
  launch.passes[0].arguments.in.length = view.rows.length;
  // Where rows start inside lines, a tile shares those with its neighbours, and memory is quickest if it
  // serves each line once.
  if (shape.cols < view.cols.length && view.rows.in.offset * job.in.scalar_bytes() % traits.line_bytes != 0)
    program.in.caching = kernels::Caching::neighbours;
  const int group_cols = std::gcd(shape.cols, shape.threads);
  launch.kernel = transpose_kernel_spec(program, {group_cols, shape.threads / group_cols}, job.is_double,
                                        passed_words(launch, program.in, program.out));
  return general ? general_transpose_launch(std::move(launch), program, job.is_double) : launch;
}

std::optional<double> cost_of(const Job& job, const Matrices& view, const Shape& shape,
                              const Traits& traits) {
  const int bytes = cell_bytes(job);
  const int cells = shape.cols * (shape.rows + shape.halo) * shape.matrices;
  const int each = ceil_div(cells, shape.threads);
  Demand demand;
  demand.threads = shape.threads;
  demand.registers = each * (bytes / 4 + 1) + 24;
  demand.shared_bytes = cells / shape.cols * (shape.cols + std::min(32, ceil_div(shape.cols, 8))) * bytes *
                        (shape.mirrored ? 2 : 1);
  if (demand.shared_bytes > traits.group_shared_bytes ||
      (!traits.is_serial && (each > 32 || demand.registers > register_limit(traits, shape.threads) / 2))) {
    return std::nullopt;
  }
  if (shape.mirrored && !view.straight && 2 * cells * bytes > most_tile_bytes)
    demand.margin = traits.weights.pair_margin;
  const Access writing = job.aliased ? Access::rewrite : Access::write;
  const auto side_clocks = [&](const Port& port, Place Dim::*side, bool aligned) {
    const auto stride = [&](const Dim& dim) { return (dim.*side).offset; };
    std::vector<int64_t> between_tiles;
    for (const TiledLoop& loop : grid_of(view, shape)) {
      if (loop.extent < loop.dim.length) between_tiles.push_back(stride(loop.dim) * loop.extent);
    }
    // A shifted window is as good as a pitch of whole sectors.
    return memory_clocks(traits, port, side == &Dim::out ? writing : Access::read,
                         {{shape.rows, stride(view.rows)},
                          {shape.cols, aligned ? round_up<int64_t>(stride(view.cols), traits.sector_bytes)
                                               : stride(view.cols)},
                          {shape.matrices, stride(view.matrices)}},
                         between_tiles);
  };
  demand.memory = (side_clocks(job.in, &Dim::in, false) * (1 + 0.5 * shape.halo / shape.rows) +
                   side_clocks(job.out, &Dim::out, shape.halo != 0));
  const int runs_written = shape.matrices * (view.straight ? 0 : shape.cols);
  if (shape.rows < view.rows.length)
    demand.memory += traits.weights.transposed_run * runs_written / traits.memory_bytes_per_clock;
  demand.memory *= 1 + traits.weights.deep_transpose * each;
  const int divisions =
      DivisionCount{shape.threads}.take(shape.cols).take(shape.rows + shape.halo).divisions +
      DivisionCount{shape.threads}
          .take(view.straight ? shape.cols : shape.rows)
          .take(view.straight ? shape.rows : shape.cols)
          .divisions;
  const double per_cell =
      traits.weights.per_cell + traits.weights.per_division * (divisions + (shape.halo != 0 ? 0.5 : 0));
  demand.issue = round_up(shape.threads, traits.wave_size) * traits.weights.issue * (80 + each * per_cell) /
                 traits.single_lanes;
  demand.sectors = (traits.weights.read_sectors + traits.weights.write_sectors) * cells * bytes /
                   traits.memory_bytes_per_clock;
  // A tile and its mirror image are loaded in turn.
  demand.latency = traits.weights.start_latency + traits.weights.memory_latency * (shape.mirrored ? 2 : 1) +
                   each * per_cell * traits.weights.instruction_latency;
  return launch_cost(traits, demand, count_groups(grid_of(view, shape)));
}

// Powers of two, and those that a short side divides, so that a thread keeps its place along that side.
std::vector<int> thread_counts(const Matrices& view, const Traits& traits) {
  if (traits.is_serial) return {1};
  std::vector<int> counts{128, 256, 512};
  const int64_t cols = view.cols.length <= longest_short_side ? view.cols.length : 32;
  const int64_t rows = view.rows.length <= longest_short_side ? view.rows.length : 32;
  for (const int64_t unit : {std::lcm(cols, rows), cols * rows}) {
    for (int64_t most = 256; most <= 512; most *= 2) {
      if (unit <= most) counts.push_back(static_cast<int>(most / unit * unit));
    }
  }
  sort_unique(counts);
  return counts;
}

// The whole length if it is short, powers of two, and multiples of the work-group.
std::vector<int> extents_for(int64_t length, int threads) {
  std::vector<int> extents;
  if (length <= longest_short_side) extents.push_back(static_cast<int>(length));
  for (const int least : {8, threads % 32 == 0 ? threads / 4 : 8}) {
    for (int extent = least; extent < length && extent <= 4096; extent *= 2) extents.push_back(extent);
  }
  sort_unique(extents);
  return extents;
}

void add_shapes(std::vector<Shape>& shapes, const Job& job, const Matrices& view, int threads,
                int sector_bytes) {
  const int run_bytes = job.out.scalar_bytes() * job.out.element_scalars();
  const bool ragged = !view.straight && !job.aliased && job.out.scalar_bytes() > 2 &&
                      view.rows.out.offset == job.out.element_scalars() &&
                      view.cols.out.offset * job.out.scalar_bytes() % sector_bytes != 0;
  const int most_cells = most_tile_bytes / cell_bytes(job);
  for (const int cols : extents_for(view.cols.length, threads)) {
    for (const int rows : extents_for(view.rows.length, threads)) {
      const bool whole = cols == view.cols.length && rows == view.rows.length;
      if (cols * rows > (whole ? 2 : 1) * most_cells) continue;
      std::vector<int> depths{1};
      for (int cells = 4 * std::max(threads, 128); whole && cells <= most_cells; cells *= 2) {
        depths.push_back(
            static_cast<int>(std::clamp<int64_t>(cells / (cols * rows), 1, view.matrices.length)));
      }
      sort_unique(depths);
      const int halo = ragged && rows < view.rows.length && threads > 1 ? sector_bytes / run_bytes : 0;
      for (const int matrices : depths) shapes.push_back({cols, rows, matrices, halo, threads});
    }
  }
}

// In place, either a tile is written where it was read, or two tiles change places. Sets which.
bool works_in_place(const Matrices& view, Shape& shape) {
  if (view.exchanges) return shape.mirrored = true;
  const auto is_closed = [&](const Dim& loop, int extent) { return stays(loop) || extent >= loop.length; };
  if (!all_of(view.others, stays)) return false;
  if (is_closed(view.cols, shape.cols) && is_closed(view.rows, shape.rows))
    return is_closed(view.matrices, shape.matrices);
  shape.mirrored = true;
  return stays(view.matrices) && shape.cols == shape.rows && form_a_square(view.cols, view.rows);
}

// Long sides differ only in whether their rows start on whole sectors.
std::string task_text(const Job& job, const Matrices& view, int sector_bytes) {
  const auto side = [=](int64_t length, int64_t pitch, const Port& port) {
    return concat(length <= longest_short_side ? std::to_string(length) : "long",
                  pitch * port.scalar_bytes() % sector_bytes != 0 ? "+ragged" : "",
                  port.storage == Storage::planar ? "+planar" : "");
  };
  return concat(view.straight ? "copy/" : "transpose/", job.in.storage == Storage::real ? "real" : "complex",
                job.is_double ? "/f64/" : "/f32/", side(view.cols.length, view.rows.in.offset, job.in), "/",
                side(view.rows.length, view.cols.out.offset, job.out));
}

Candidates candidates_for(const Job& job, const Matrices& view, const Search& search) {
  const std::string task = task_text(job, view, search.traits->sector_bytes);
  const std::string* tuned = search.tuned_shape(job, task);
  const std::string digest = search.digest_of(job);
  const auto shared_job = std::make_shared<const Job>(job);
  Candidates found;
  std::vector<Shape> shapes;
  for (const int threads : thread_counts(view, *search.traits))
    add_shapes(shapes, job, view, threads, search.traits->sector_bytes);
  if (search.replay != nullptr) {
    if (search.replay->count(digest) == 0) return {};
    tuned = &search.replay->at(digest);
  }
  for (Shape& shape : shapes) {
    if (shape.threads > KernelFamily::most_threads(job, *search.traits)) continue;
    if (job.aliased && !works_in_place(view, shape)) continue;
    const auto cost = cost_of(job, view, shape, *search.traits);
    if (!cost) continue;
    const std::string text = shape.text();
    const auto write = [=](const Job& same, const Traits& traits) {
      return transpose_launch(same, view, shape, task, /*general=*/false, traits);
    };
    const auto write_general = [=](const Job& same, const Traits& traits) {
      Shape unshifted = shape;
      unshifted.halo = 0;
      return std::vector{transpose_launch(same, view, unshifted, task, /*general=*/true, traits)};
    };
    const auto estimate = [=](const Job& same, const Traits& traits) {
      return cost_of(same, view, shape, traits).value();
    };
    Candidate candidate{*cost, 0, {{shared_job, write, write_general, estimate}}, {{digest, text}}};
    if (tuned != nullptr && *tuned == text) return {candidate};
    found.push_back(std::move(candidate));
  }
  return found;
}

}  // namespace

Candidates transpose(const Job& job, const Search& search) {
  const Candidates found = candidates_for(job, view_of(job, /*may_exchange=*/false), search);
  return found.empty() && job.aliased ? candidates_for(job, view_of(job, /*may_exchange=*/true), search)
                                      : found;
}

}  // namespace wavefft::solvers
