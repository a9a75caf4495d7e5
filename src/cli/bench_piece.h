// A piece of a large count: a box of cells, small enough to time. It is named in the terms of the
// frozen scheme split-2 alone, so its count holds whatever becomes of windows, slabs and kernels.
#pragma once

#include "core/plan.h"

// A run of a tile's sets, in the scheme's order. Column sets are taken in whole levels.
typedef struct {
  int first, count;
} set_range;

// All the sets a of one tile, with some of its sets b, c and d.
typedef struct {
  int n, tile;
  set_range b, c, d;
  uint64_t thirds; // the cells' weighted solutions, from the audit's recount
} piece;

// Each thread has this much on every machine, since less would change the work.
enum { PIECE_SCRATCH_BYTES = 700 * 1000 * 1000 };

// Opens a plan whose task 0 is the piece, with the options' kernel. Close it whatever the status.
nq_status open_piece(nq_plan *plan, const piece *piece, const nq_options *options);
