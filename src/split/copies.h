// Moving placements that need no search. Where no square is blocked, sliding or mirroring all of a
// sub-lattice's queens keeps them at peace. So column sets of the same shape have the same
// placements, moved, and one list can be copied from another.
#pragma once

#include "split/join.h"

// A column set whose placements all stand in the slab.
typedef struct {
  uint16_t columns;
  const uint64_t *word;
  long count;
} nq_original;

typedef struct {
  uint64_t ones; // a 1 in each queen's nibble; 0 if there is none or a square is blocked: no copies
  int count;
  uint16_t shape[NQ_SLAB_COLUMNS];
  nq_original original[NQ_SLAB_COLUMNS];
} nq_originals;

// Begins afresh, for placements on these rows.
void nq_forget_originals(nq_originals *originals, const nq_rows *rows);
void nq_add_original(nq_originals *originals, nq_original original);

// One of the same shape, or NULL.
const nq_original *nq_find_original(const nq_originals *originals, uint16_t columns);

// Writes the original's placements, moved to those columns and with that tag.
void nq_copy_placements(const nq_originals *originals, const nq_original *original,
                        uint16_t columns, uint64_t tag, uint64_t *out);
