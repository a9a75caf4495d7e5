// The solutions that a rotation maps to themselves.
#pragma once

#include "nqueens.h"

typedef enum { NQ_QUARTER_TURN = 1, NQ_HALF_TURN = 2 } nq_turn; // in quarters

// Counts them on a board with all 8 symmetries. Of the options, the threads and the callbacks
// apply.
nq_status nq_count_fixed(const nq_board *board, nq_turn turn, const nq_options *options,
                         uint64_t *count);
