#include "harness.h"

#include <benchmark/benchmark.h>

#include <algorithm>
#include <string>
#include <vector>

struct bench_state {
  benchmark::State &state;
};

static bool any_failed;

// Built on first use, since the suites announce themselves before main().
static std::vector<void (*)()> &suites() {
  static std::vector<void (*)()> all;
  return all;
}

void bench_add_suite(void (*suite)()) { suites().push_back(suite); }

void bench_add(bench_function *function, bench_case it) {
  it.threads = std::max(it.threads, 1);
  const std::string name = std::string(it.name) + "/" + nq_kernel_name(it.kernel) +
                           "/n:" + std::to_string(it.n) + "/threads:" + std::to_string(it.threads);
  const auto run = [=](benchmark::State &state) {
    bench_state wrapped{state};
    function(&wrapped, &it);
  };
  // The threads are OpenMP's, which the default clock, the calling thread's CPU time, would miss.
  benchmark::RegisterBenchmark(name.c_str(), run)
      ->UseRealTime()
      ->MeasureProcessCPUTime()
      ->Unit(benchmark::kMillisecond);
}

void bench_add_kernels(bench_function *function, bench_case it) {
  for (int kernel = 0; kernel < NQ_KERNELS; kernel++) {
    it.kernel = static_cast<nq_kernel>(kernel);
    if (nq_kernel_is_supported(it.kernel)) bench_add(function, it);
  }
}

bool bench_repeat(bench_state *state) { return state->state.KeepRunning(); }

void bench_fail(bench_state *state, const char *why) {
  any_failed = true;
  state->state.SkipWithError(why);
}

void bench_rate(bench_state *state, const char *what, double amount) {
  state->state.counters[what] = {amount, benchmark::Counter::kIsIterationInvariantRate};
}

// Google Benchmark's own main() exits 0 after an error, and when the filter matches nothing.
int main(int argc, char **argv) {
  benchmark::Initialize(&argc, argv);
  if (benchmark::ReportUnrecognizedArguments(argc, argv)) return 2;
  for (const auto suite : suites()) suite();
  const size_t matched = benchmark::RunSpecifiedBenchmarks();
  benchmark::Shutdown();
  return !matched ? 2 : any_failed ? 1 : 0;
}
