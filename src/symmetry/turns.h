// Counts the solutions that a rotation maps to themselves. We say that the turn fixes them.
#pragma once

#include "nqueens.h"

typedef enum { NQ_QUARTER_TURN = 1, NQ_HALF_TURN = 2 } nq_turn; // in quarters

// The board must have all 8 symmetries. Of the options, only the threads and the callbacks are
// read.
nq_status nq_count_fixed(const nq_board *board, nq_turn turn, const nq_options *options,
                         uint64_t *count);
