#include "bench/benchmark.h"

#include <algorithm>
#include <atomic>
#include <future>
#include <iostream>
#include <set>

#include "bench/report.h"

namespace wavefft::bench {
namespace {

using namespace client;

constexpr int latency_calls = 200;
constexpr auto ours = TimingBed::ours, theirs = TimingBed::theirs;

// Wide enough for the errors of two libraries. The tests hold wavefft to a much tighter bound.
double tolerance(const Case& problem) {
  if (problem.convolves()) return problem.format == Format::f64 ? 1e-14 : 5e-6;
  return 10 * problem.epsilon() * std::sqrt(std::max(2.0, std::log2(problem.points())));
}

// A few wrong values among millions barely move the L2 norm, hence the second test.
bool agrees(const ErrorNorms& norms, const Case& problem) {
  return norms.relative_l2() <= tolerance(problem) &&
         norms.max_error <= 4 * tolerance(problem) * norms.max_expected;
}

double median_on_host(const Action& run, int trials) {
  constexpr double trial_us = 500;
  run();
  const auto calls = static_cast<int>(std::clamp(trial_us / elapsed_us(run), 1.0, double{latency_calls}));
  return median(time_on_host({run, calls}, trials));
}

}  // namespace

Benchmark::Benchmark(const Options& options, size_t first)
    : options_(options), jobs_(options.problems.size()), bed_(options.trials, /*noise=*/1000) {
  const int threads = options.plan_times ? 1 : options.threads;
  std::atomic<size_t> next = first;
  const double planning_us = elapsed_us([&] {
    std::vector<std::future<void>> planners(std::min<size_t>(threads, jobs_.size() - first));
    for (auto& planner : planners) {
      planner = std::async(std::launch::async, [&] {
        select_device(options.device);
        for (size_t index = next++; index < jobs_.size(); index = next++) plan(index);
      });
    }
    for (auto& planner : planners) planner.get();
  });
  std::cerr << "Planned in " << fixed(planning_us / 1e6, 1) << " s\n";

  for (const Job& job : jobs_) {
    try {
      if (job.wavefft) reserve(job);
    } catch (const std::runtime_error&) {
      bed_.release();  // measure() tries again, and reports it
    }
  }
  bed_.warm_up();
}

void Benchmark::plan(size_t index) {
  Job& job = jobs_[index];
  Result& result = job.result;
  const Case& problem = options_.problems[index].problem;
  // A refusal is timed too, since it should be prompt.
  const double own_us = elapsed_us([&] {
    try {
      job.wavefft = plan_wavefft(problem);
    } catch (const std::exception& error) {
      // The C interface has no status of its own for this.
      const bool too_big = std::string(error.what()).find("bytes of memory") != std::string::npos;
      result.set(too_big ? Status::skipped : Status::failed, error.what());
    }
  });
  if (options_.plan_times) result.plan_ms = own_us / 1000;
  if (!job.wavefft) return;
  result.work_bytes = static_cast<double>(job.wavefft->work_bytes());
  if (options_.no_peer) return;
  try {
    const double peer_us = elapsed_us([&] { job.peer = plan_peer(problem, options_.threads); });
    if (!job.peer) return;
    result.peer = job.peer->name();
    result.peer_work_bytes = static_cast<double>(job.peer->work_bytes());
    if (options_.plan_times) result.peer_plan_ms = peer_us / 1000;
  } catch (const std::exception& error) {
    if (!problem.is_transpose()) result.add_note(std::string("no peer: ") + error.what());
  }
}

void Benchmark::reserve(const Job& job) {
  bed_.reserve(job.wavefft->problem(), job.wavefft->work_bytes(), ours);
  if (job.peer) bed_.reserve(job.peer->problem(), job.peer->work_bytes(), theirs);
}

DeviceArray Benchmark::result_of(const Case& problem, TimingBed::Output which) const {
  return device_array(problem, output, bed_.buffers(problem, which).out);
}

void Benchmark::fill_spectrum(const Case& problem) const {
  bed_.fill_arrays(problem);
  std::optional<Case> step = forward_step(problem);
  if (!step || !step->is_r2c()) return;
  // Libraries differ in what their real inverse makes of a spectrum that is not Hermitian.
  step->kind = wavefft_kind_real_inverse;
  const Case inverse = reshaped(*step, step->lengths(), 1);
  fill(device_array(inverse, input, {bed_.buffers(problem, ours).arrays[spectrum]}), random_input(inverse));
}

std::vector<double> Benchmark::time(Contender& contender, TimingBed::Output which, int calls) const {
  const Case& problem = contender.problem();
  return bed_.time(problem, which, contender.bind(bed_.buffers(problem, which)), calls);
}

bool Benchmark::time_peer(Job& job, int calls) const {
  Case own = job.wavefft->problem();
  own.scale = 1;
  const Case& other = job.peer->problem();
  try {
    const double peer_us = median(time(*job.peer, theirs, calls));
    if (other.format != own.format) {
      job.result.add_note("checked in single");
      return true;
    }
    job.result.peer_us = peer_us;
    if (!own.extended && to_line(other) != to_line(own)) job.result.add_note("peer packed");
    return true;
  } catch (const std::runtime_error& error) {
    if (!device_works()) throw std::runtime_error(job.peer->name() + ": " + error.what());
    job.result.add_note(std::string("no peer: ") + error.what());
    return false;
  }
}

ErrorNorms Benchmark::error_on_known_tones(Contender& contender) const {
  const Case& problem = contender.problem();
  const Buffers buffers = bed_.buffers(problem, ours);
  const KnownTones tones = known_tones(problem);
  bed_.spoil(problem, ours);
  fill(device_array(problem, input, buffers.in), tones.input);
  contender.bind(buffers)();
  return compare(result_of(problem, ours), tones.output);
}

void Benchmark::check_copy(Job& job, bool peer_ran) const {
  const auto count_wrong = [&](const Case& problem, TimingBed::Output which) {
    DeviceArray array = result_of(problem, which);
    if (problem.is_real(input) && std::exchange(array.is_complex, false) && !problem.out.planar) {
      for (int64_t& stride : array.strides) stride *= 2;  // only the real parts have a pattern to match
    }
    return count_differences(array, random_input(problem));
  };
  const int64_t wrong = count_wrong(job.wavefft->problem(), ours);
  if (wrong != 0) return job.result.set(Status::mismatch, std::to_string(wrong) + " wrong elements");
  job.result.error = 0;
  if (peer_ran && count_wrong(job.peer->problem(), theirs) != 0)
    job.result.set(Status::mismatch, "only the peer is wrong");
}

void Benchmark::check(Job& job, bool peer_ran) const {
  const Case& problem = job.wavefft->problem();
  Result& result = job.result;
  result.status = Status::ok;
  if (problem.is_copy() && !problem.is_operator() && fits_device_array(problem) &&
      problem.format != Format::bf16)
    return check_copy(job, peer_ran);
  if (problem.extended && (!peer_ran || problem.has_windows())) return result.add_note("not checked");
  const ErrorNorms norms =
      peer_ran ? compare(result_of(problem, ours), result_of(job.peer->problem(), theirs), problem.scale)
               : error_on_known_tones(*job.wavefft);
  result.error = norms.relative_l2();
  if (agrees(norms, problem)) return;
  const std::string sizes = "error " + scientific(result.error) + ", largest " +
                            scientific(norms.max_error / norms.max_expected) + ", tolerance " +
                            scientific(tolerance(problem));
  result.set(Status::mismatch, std::isnan(result.error) ? "an output is not finite" : sizes);
  // This tells which of the two is wrong.
  if (peer_ran && !problem.extended)
    result.add_note("wavefft's on known tones " +
                    scientific(error_on_known_tones(*job.wavefft).relative_l2()));
}

void Benchmark::time_against_fftw(Job& job) {
  const Case& problem = job.wavefft->problem();
  Result& result = job.result;
  if (problem.extended || problem.in_place || problem.is_copy() || problem.format < Format::f32 ||
      !has_plain_buffers(problem))
    return result.add_note("--fftw needs a plain out-of-place FFT");
  bed_.reserve(problem, 0, theirs);
  const size_t in_bytes = problem.buffer_bytes(input), out_bytes = problem.buffer_bytes(output);
  const std::shared_ptr<void> host_in = allocate_on_host(in_bytes), host_out = allocate_on_host(out_bytes);
  const Buffers data = bed_.buffers(problem, ours);
  const Action download_input = [&] { require_success(wavefft_memcpy(host_in.get(), data.in[0], in_bytes)); };
  fill(device_array(problem, input, data.in), random_input(problem));
  download_input();

  const Action run = job.wavefft->bind(data);
  const Action run_and_wait = [&] {
    run();
    synchronize();
  };
  const Action run_with_transfers = [&] {
    enqueue_copy(data.in[0], host_in.get(), in_bytes);
    run();
    enqueue_copy(host_out.get(), data.out[0], out_bytes);
    synchronize();
  };
  result.resident_us = median_on_host(run_and_wait, options_.trials);
  result.transfers_us = median_on_host(run_with_transfers, options_.trials);

  // Threads slow a small transform down, so FFTW gets the better of one and all.
  for (const int threads : std::set{1, options_.threads}) {
    const std::unique_ptr<Contender> fftw = plan_fftw(problem, threads);
    const Action run_fftw = fftw->bind({{host_in.get()}, {host_out.get()}});
    download_input();
    run_fftw();
    require_success(wavefft_memcpy(bed_.buffers(problem, theirs).out[0], host_out.get(), out_bytes));
    if (!agrees(compare(result_of(problem, ours), result_of(problem, theirs), problem.scale), problem))
      return result.set(Status::mismatch, "differs from FFTW");
    result.fftw_us = std::fmin(result.fftw_us, median_on_host(run_fftw, options_.trials));
  }
}

Result Benchmark::measure(size_t index) {
  Job& job = jobs_[index];
  Result& result = job.result;
  if (!job.wavefft) return result;
  const Case& problem = job.wavefft->problem();
  const int calls = options_.problems[index].class_name == "latency" ? latency_calls : 1;
  try {
    reserve(job);
  } catch (const std::runtime_error& error) {
    result.set(Status::skipped, error.what());
    bed_.release();
    return result;
  }
  try {
    if (options_.verbose) job.wavefft->print();
    fill_spectrum(problem);
    const std::vector<double> times = time(*job.wavefft, ours, calls);
    result.wavefft_us = median(times);
    check(job, job.peer && time_peer(job, calls));
    result.copy_us = bed_.copy_us(problem, calls, problem.is_transpose());
    if (result.status != Status::ok) return result;
    if (options_.fftw) time_against_fftw(job);
    if (options_.from_flags && options_.csv != "-") print_trials(std::cout, problem, times);
  } catch (const std::exception& error) {
    result.set(Status::failed, error.what());
  }
  return result;
}

}  // namespace wavefft::bench
