// A statistical estimate of a board's count, in total and by colour. It is there to catch the
// engines' faults, so it shares no code with them.
#pragma once

#include "nqueens.h"

typedef struct {
  nq_approximation estimate;
  double heaviest; // the most that one walk added to the estimate, or that a dead end might have
} nq_walks;

// The order in which a walk takes the rows. A board that gives a poor estimate in one order seldom
// does so in the other.
typedef enum {
  NQ_FIXED_ORDER,   // which is quicker, and better on an open board
  NQ_NARROWEST_NEXT // always the row that has the fewest squares left
} nq_walk_order;

// Walks for about that many core-seconds. The seconds are turned into a fixed number of steps, and
// no clock is read, so the result does not depend on the machine or its threads. Of the options,
// only threads and stop are read.
nq_status nq_take_walks(const nq_board *board, nq_walk_order order, double core_seconds,
                        uint64_t seed, const nq_options *options, nq_walks *walks);

// The most threads that nq_take_walks uses.
int nq_walking_threads(const nq_options *options);
