// A statistical estimate of a board's count, in total and by colour. It is there to catch the
// engines' faults, so it shares no code with them.
#pragma once

#include "nqueens.h"

typedef struct {
  nq_approximation estimate;
  double heaviest; // the most that one walk added to the estimate, or that a dead end might have
} nq_walks;

// Takes about that many core-seconds, which a model turns into steps: the result follows from the
// board, the seconds and the seed, whatever the machine and its threads. Of the options, only
// threads and stop are read.
nq_status nq_take_walks(const nq_board *board, double core_seconds, uint64_t seed,
                        const nq_options *options, nq_walks *walks);

// How many threads that uses at most.
int nq_walking_threads(const nq_options *options);
