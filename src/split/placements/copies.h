// Lists that need no search. Where no square is blocked, sliding or mirroring all of a
// sub-lattice's queens cannot make two of them attack each other. So if one column set is a slid or
// mirrored copy of another, its list can be made by moving every queen in the other's list, which
// we call the original. The words are NQ_AS_COLUMNS.
#pragma once

#include "split/placements/rows.h"

enum { NQ_MOST_ORIGINALS = 256 };

// A whole list that is still in memory.
typedef struct {
  uint16_t columns;
  const uint64_t *word;
  long count;
} nq_original;

typedef struct {
  uint64_t ones; // a 1 in each queen's nibble, or 0 if nothing can be copied on these rows
  int count;
  uint16_t key[NQ_MOST_ORIGINALS]; // the same for a set and all its slides and mirror images
  nq_original original[NQ_MOST_ORIGINALS];
} nq_originals;

// Begins afresh, for placements on these rows.
void nq_forget_originals(nq_originals *originals, const nq_rows *rows);
void nq_add_original(nq_originals *originals, nq_original original);

// An original from which the list for these columns can be copied, or NULL.
const nq_original *nq_find_original(const nq_originals *originals, uint16_t columns);

// Writes the original's placements, moved to those columns and with that tag.
void nq_copy_placements(const nq_originals *originals, const nq_original *original,
                        uint16_t columns, uint64_t tag, uint64_t *out);
