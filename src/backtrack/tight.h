// What the most-constrained-first search offers besides its engine.
#pragma once

#include "core/engine.h"

// True if the board has a solution. The answer means nothing once the watch has ended.
bool nq_has_solution(nq_worker *worker, const nq_board *board);

typedef enum { NQ_TIGHTEST_FIRST, NQ_TOP_DOWN } nq_order;

// Knuth's estimate of the queens that a whole search in that order places. The seed is fixed and
// the arithmetic exact, so it depends on the board alone. It places 4,096 queens at most.
nq_u128 nq_search_size(const nq_board *board, nq_order order);
