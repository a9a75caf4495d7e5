// What the most-constrained-first search offers besides its engine.
#pragma once

#include "core/run/engine.h"

// True if the board, which must be settled, has a solution. The answer means nothing once the watch
// has ended.
bool nq_has_solution(nq_worker *worker, const nq_board *settled);

typedef enum { NQ_TIGHTEST_FIRST, NQ_TOP_DOWN } nq_order;

enum { NQ_BEAM = 16 };

// An estimate of the queens that a whole search in that order places. It is the mean over `beams`
// walks, each of which places up to NQ_BEAM queens for every row. The seed is fixed, so the answer
// depends on the arguments alone.
double nq_search_size(const nq_board *board, nq_order order, int beams);
