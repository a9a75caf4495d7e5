// One fill on gpu:0, held count by count against the same fill on the CPU.
#pragma once

#include "split/join/join.h"

typedef struct {
  int queens;       // of a moving placement, from 0 to 13
  nq_method method; // NQ_QUEUE or NQ_LONG_TALLY
  int colour;
  int fixed_sets, moving_sets; // at most; 0 for enough to need a sieve and a second slab
} gpu_join;

void assert_gpu_joins_as_cpu(gpu_join join);
