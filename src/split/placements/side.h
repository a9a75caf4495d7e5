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

// The same mean, over only these row sets. If the rows lie far apart, their lists are about twice
// as long as usual.
double nq_list_length(const nq_side *side, nq_sets rows);

// The extra partial placements that the lister tries for one list because squares are blocked,
// compared with finding as many placements on an open board. It is zero on an empty board.
double nq_extra_dead_ends(const nq_side *side);
