// The solutions that a rotation maps to themselves.
#pragma once

#include "nqueens.h"

typedef enum { NQ_QUARTER_TURN = 1, NQ_HALF_TURN = 2 } nq_turn; // in quarters

// Counts them on the empty n x n board. Of the options, the threads and the callbacks apply.
nq_status nq_count_fixed(int n, nq_turn turn, const nq_options *options, uint64_t *count);
