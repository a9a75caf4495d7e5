// Times a workload. Every count is checked, and anything amiss ends the program.
#pragma once

#include "cli/bench/workload.h"

#include <stdbool.h>

enum { SAMPLES = 5 };

// A pass is the workload, once.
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

// How many threads to take as all. It ends the program if they would not fit in memory.
int all_threads_for(const workload *workload, const nq_options *options);

// Each sample repeats the workload until it has lasted that long. The threads must be given.
timing time_workload(const workload *workload, const nq_options *options, double sample_seconds);

// From a single pass.
uint64_t signature_of(const workload *workload, const nq_options *options);
