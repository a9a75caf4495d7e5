// Counts a task of the split again, and gives a subtotal for each of its parts. The subtotals are
// weighted, in thirds, and in the scheme's order of the sets. So they do not depend on the backend,
// or on how the task is cut into windows.
#pragma once

#include "core/run/worker.h"
#include "core/u128.h"
#include "split/scheme/tiling.h"

// Some of a task's cells: those that have one set a, one set b, and any of the tile's column sets.
typedef struct {
  uint64_t task;
  nq_set rows[2]; // by parity
  nq_tile tile;   // the task's, perhaps with fewer column sets
} nq_slice;

// Adds to subtotals[i * B + j] the weighted solutions of the cells that have the task's i-th set a
// and its j-th set b. B is the number of its sets b.
void nq_add_up_by_rows(nq_worker *worker, uint64_t task, nq_u128 subtotals[]);

// Adds to subtotals[i] the weighted solutions of the cells that have the slice's i-th column set of
// that parity.
void nq_add_up_by_columns(nq_worker *worker, const nq_slice *slice, int parity,
                          nq_u128 subtotals[]);
