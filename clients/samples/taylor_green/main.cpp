// A direct simulation of the Taylor-Green vortex, which breaks down into turbulence. At a Reynolds number of
// 1600 its dissipation rate peaks near 0.013 at a time near 9 (Brachet and others, 1983; van Rees and others,
// 2011). That takes `--grid 256 --until 12`. With MPI, the same source builds as taylor_green_mpi.
#include <CLI/CLI.hpp>
#include <cmath>
#include <cstdio>

#include "samples/taylor_green/picture.h"
#include "samples/taylor_green/solver.h"

namespace {

// Returns whether the energy that was lost is what was dissipated, as it is only if no alias disturbs the
// nonlinear term.
bool simulate(Solver& solver, double end, bool reports, History& history) {
  const auto steps = static_cast<size_t>(std::max(8.0, std::ceil(end / solver.time_step())));
  const size_t steps_between_reports = std::max<size_t>(1, steps / 48);
  history.dt = end / static_cast<double>(steps);
  const Budget first = solver.budget();
  Budget now = first;
  double dissipated = 0;
  history.dissipation = {now.dissipation};
  history.vorticity = solver.vorticity();
  for (size_t step = 1; step <= steps && std::isfinite(now.energy); ++step) {
    solver.step(history.dt);
    now = solver.budget();
    dissipated += history.dt * (history.dissipation.back() + now.dissipation) / 2;
    history.dissipation.push_back(now.dissipation);
    if (now.dissipation > history.dissipation[history.peak]) history.peak = step;
    if (step % steps_between_reports != 0) continue;
    if (history.peak + steps_between_reports > step) history.vorticity = solver.vorticity();
    if (!reports) continue;
    std::printf("time %6.3f  energy %.12f  dissipation rate %.12f\n", history.dt * step, now.energy,
                now.dissipation);
    std::fflush(stdout);
  }
  if (!std::isfinite(now.energy)) throw std::runtime_error("the flow has blown up");
  const double imbalance = std::abs(first.energy - now.energy - dissipated) / dissipated;
  if (reports)
    std::printf("The rate peaks at %.5f, at time %.2f. The energy balance is off by %.1e of the loss.\n",
                history.dissipation[history.peak], history.dt * history.peak, imbalance);
  return imbalance < 0.01;
}

}  // namespace

int main(int argc, char** argv) try {
  int n = 24;
  double reynolds = 1600, end = 1;
  std::string path = "taylor_green.png";
  CLI::App app{"Simulates the Taylor-Green vortex, and draws its dissipation rate and its vorticity"};
  app.option_defaults()->always_capture_default();
  app.add_option("--grid", n, "Points along each side")->check(CLI::Range(8, 2048));
  app.add_option("--reynolds", reynolds, "The Reynolds number")->check(CLI::Range(1.0, 1e6));
  app.add_option("--until", end, "The time at which to stop")->check(CLI::Range(1e-3, 1e4));
  app.add_option("--picture", path, "The PNG file to write");
  CLI11_PARSE(app, argc, argv);

  return run_on_ranks([&](const Ranks& ranks) {
    Solver solver(n, reynolds, ranks);
    History history{};
    const bool passed = simulate(solver, end, ranks.rank == 0, history);
    if (ranks.rank != 0) return 0;
    write_picture(history, path);
    std::printf("Wrote %s: %s\n", path.c_str(), passed ? "PASSED" : "FAILED");
    return passed ? 0 : 1;
  });
} catch (const std::exception& error) {
  std::fprintf(stderr, "taylor_green: %s\n", error.what());
  return 1;
}
