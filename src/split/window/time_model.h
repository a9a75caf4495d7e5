// A model of the joins' time. It picks the join and weighs progress, and never affects a count.
#pragma once

#include "split/join/join.h"
#include "split/window/shape.h"

// NQ_DENSE or NQ_SPARSE.
nq_method nq_best_method(const nq_side *fixed, const nq_side *moving);

// Roughly the seconds that one of the tile's tasks takes.
double nq_task_seconds(const nq_tiling *tiling, const nq_tile *tile);
