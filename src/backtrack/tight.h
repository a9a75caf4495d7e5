// The engine `tight` always fills the row or column that has the fewest squares left. These are the
// other uses of that search: testing for a solution, visiting solutions, and estimating work.
#pragma once

#include "core/run/engine.h"

// True if the board, which must be settled, has a solution. The answer means nothing once the watch
// has ended.
bool nq_has_solution(nq_worker *worker, const nq_board *settled);

// queens[r] is the one square of row r, as a mask. Only the rows that were asked for are set.
typedef void nq_way_visitor(const uint32_t queens[NQ_MAX_N], void *context);

// Visits each way to put queens on just these rows, in an order that depends on the arguments
// alone. The rows' allowed squares must lie in no more columns than there are rows.
void nq_visit_ways(nq_worker *worker, const nq_board *board, uint32_t rows, nq_way_visitor *visit,
                   void *context);

typedef enum { NQ_TIGHTEST_FIRST, NQ_TOP_DOWN } nq_order;

enum { NQ_BEAM = 16 };

// An estimate of the queens that a whole search in that order places. It is the mean over `beams`
// walks, each of which places up to NQ_BEAM queens for every row. The seed is fixed, so the answer
// depends on the arguments alone.
double nq_search_size(const nq_board *board, nq_order order, int beams);
