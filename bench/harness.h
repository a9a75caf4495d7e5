// Google Benchmark for C. Every C file in this folder is linked in, and adds its benchmarks with
//
//   static void time_stage(bench_state *state, const bench_case *it) {
//     ...set up...
//     while (bench_repeat(state))
//       if (stage(it->n, it->kernel) != expected) bench_fail(state, "wrong answer");
//     bench_rate(state, "placements", placements);
//   }
//
//   BENCH_SUITE(stages) { bench_add_kernels(time_stage, (bench_case){"stage", .n = 20}); }
#pragma once

#ifdef __cplusplus
extern "C" {
#endif

#include "core/kernel.h"

typedef struct bench_state bench_state;

// Shown as name/kernel/n:N/threads:T.
typedef struct {
  const char *name;
  int n;
  nq_kernel kernel;
  int threads;        // 0 stands for 1
  const void *detail; // the benchmark's own; it must outlive the suite
} bench_case;

typedef void bench_function(bench_state *state, const bench_case *it);

void bench_add(bench_function *function, bench_case it);

// Adds the case once for each kernel that this CPU can run.
void bench_add_kernels(bench_function *function, bench_case it);

// The clock runs from the first call until one returns false.
bool bench_repeat(bench_state *state);

// Ends the loop. The benchmark shows no time, and the program exits 1.
void bench_fail(bench_state *state, const char *why);

// Reports `amount` of `what` in each repeat, as a rate.
void bench_rate(bench_state *state, const char *what, double amount);

// The suite's body runs in main(), by when the CPU has been probed.
#define BENCH_SUITE(name)                                                                          \
  static void name(void);                                                                          \
  __attribute__((constructor)) static void announce_##name(void) { bench_add_suite(name); }        \
  static void name(void)

void bench_add_suite(void (*suite)(void));

#ifdef __cplusplus
}
#endif
