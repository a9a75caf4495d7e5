// A piece is a part of one task of a large count, small enough to time. It is defined only by the
// tiles and sets of the scheme split-2 (docs/split-schemes.md). That scheme never changes, so a
// piece's result stays the same however the engine is rewritten.
#pragma once

#include "core/run/plan.h"

// Consecutive sets of a tile, in the scheme's order. A range of column sets must hold whole levels.
typedef struct {
  int first, count;
} set_range;

// The piece has every cell that takes one set from each of its four ranges. On an even board, `a`
// must cover the whole tile, because the folds of the rows need all those sets.
typedef struct {
  int n, tile;
  set_range a, b, c, d;
  uint64_t thirds; // the expected result, in thirds of a solution, from the audit's recount
} piece;

// A thread gets the memory that it would want in a real count of that size, up to this limit. The
// amount is the same on every machine, because less memory would change the work.
enum { MOST_PIECE_BYTES = 1 << 30 };

// Opens a plan whose task 0 is the piece, with the options' kernel. Close the plan even if this
// fails.
nq_status open_piece(nq_plan *plan, const piece *piece, const nq_options *options);
