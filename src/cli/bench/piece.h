// A piece of a large count: a box of cells, small enough to time. It is named in the terms of the
// frozen scheme split-2 alone, so its count holds whatever becomes of windows, slabs and kernels.
#pragma once

#include "core/run/plan.h"

// A run of a tile's sets, in the scheme's order. Column sets are taken in whole levels.
typedef struct {
  int first, count;
} set_range;

// Some of one tile's sets. On an even board it has all the sets a, since the row folds need them.
typedef struct {
  int n, tile;
  set_range a, b, c, d;
  uint64_t thirds; // the cells' weighted solutions, from the audit's recount
} piece;

// A thread has what a count of that size gives it, up to this, on every machine. Less would change
// the work.
enum { MOST_PIECE_BYTES = 1 << 30 };

// Opens a plan whose task 0 is the piece, with the options' kernel. Close it whatever the status.
nq_status open_piece(nq_plan *plan, const piece *piece, const nq_options *options);
