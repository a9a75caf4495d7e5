// Times a workload. Every count is checked, and anything amiss ends the program.
#pragma once

#include "cli/bench/workload.h"

#include <stdbool.h>

enum { SAMPLES = 5 };

// The times for one number of threads. A pass does the whole workload once.
typedef struct {
  int threads;
  const char *kernel;
  double solutions;        // in a pass
  uint64_t signature;      // the engines' steps in a pass
  double seconds[SAMPLES]; // for a pass, from the least to the most
  double cpu_share;        // the threads' CPU time, over their wall time
} timing;

// True if the process may use only one CPU.
bool has_one_cpu(void);

// The number of threads for the score on all threads. It ends the program if they would not fit in
// memory.
int all_threads_for(const workload *workload, const nq_options *options);

// Each sample repeats the workload for at least `sample_seconds`. `options->threads` must be set.
timing time_workload(const workload *workload, const nq_options *options, double sample_seconds);

// Makes a single pass, and returns the number of steps that the engines took.
uint64_t signature_of(const workload *workload, const nq_options *options);
