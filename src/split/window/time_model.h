// A model of the joins' time. It picks the join and the fixed side, weighs progress, and
// never affects a count.
#pragma once

#include "split/join/join.h"
#include "split/window/shape.h"

// The chance that a fixed and a moving placement are a hit.
double nq_hit_rate(const nq_side *fixed, const nq_side *moving);

// NQ_DENSE or NQ_SPARSE.
nq_method nq_best_method(const nq_side *fixed, const nq_side *moving);

// The parity of the rows that a count fixes.
int nq_best_fixed_parity(const nq_tiling *tiling);

// The share of a side's lists that the column folds leave, if it has this many queens.
double nq_share_of_lists(const nq_tiling *tiling, int queens);

// Roughly the seconds that one of the tile's tasks takes.
double nq_task_seconds(const nq_tiling *tiling, const nq_tile *tile);
