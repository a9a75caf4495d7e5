// A side of a join, and a model of how many placements it has. The model sizes windows and slabs
// and weighs progress, and never affects a count.
#pragma once

#include "split/scheme/sets.h"

// A sub-lattice with its number of queens and a range of column sets.
typedef struct {
  const nq_lattice *lattice;
  int queens;
  nq_sets columns;
} nq_side;

// The mean number of placements in a list, over all the row sets.
double nq_mean_list_length(const nq_side *side);

// The same over these row sets alone. Rows that lie far apart have about twice the mean.
double nq_list_length(const nq_side *side, nq_sets rows);

// The partial placements that listing one list tries, beyond those that as many placements would
// need with no square blocked. So it is zero on an empty board.
double nq_extra_dead_ends(const nq_side *side);
