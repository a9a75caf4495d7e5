// A model of the split engine's work. It sizes windows and slabs, picks the join and weighs
// progress, and never affects a count.
#pragma once

#include "split/half.h"
#include "split/scheme.h"

double nq_placements_per_set(const nq_side *side);

// The factor by which these row sets have more placements than the average: about 2 for rows that
// lie far apart.
double nq_richness(const nq_side *side, nq_sets rows);

double nq_hit_rate(const nq_side *fixed, const nq_side *moving);
bool nq_prefers_dense(const nq_side *fixed, const nq_side *moving);

// Roughly the seconds that one of the tile's tasks takes.
double nq_task_cost(const nq_split_scheme *scheme, const nq_tile *tile);
