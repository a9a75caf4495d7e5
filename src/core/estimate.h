// How long a count would take, from timed samples of its tasks.
#pragma once

#include "core/plan.h"

typedef struct {
  const char *engine, *kernel;
  int threads;
  uint64_t memory_bytes;
  uint64_t samples;
  double core_seconds, wall_seconds;
  double doubt; // the truth is likely to be within this factor of those
} nq_estimate;

// Samples for about `seconds`, or less if that is enough. The threads may be more than this machine
// has: it samples on those that it has. Of the callbacks, only stop is called.
nq_status nq_estimate_plan(const nq_plan *plan, const nq_options *options, double seconds,
                           nq_estimate *estimate);
nq_status nq_estimate_count(const nq_board *board, const nq_options *options, double seconds,
                            nq_estimate *estimate);
