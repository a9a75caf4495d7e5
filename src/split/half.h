// One colour's half of a window: its fixed placements, and the matrix that they are joined into.
#pragma once

#include "split/copies.h"
#include "split/join.h"
#include "split/lister.h"
#include "split/sets.h"

// What the halves use in turn.
typedef struct {
  nq_lister fixed_lister, moving_lister;
  nq_plane tables[NQ_MAX_TABLES][NQ_TABLE_SIZE];
  nq_originals originals;
  uint64_t *slab;  // slab_words and the lister's slack
  uint64_t *spare; // NQ_SPARE_PER_WORD * slab_words
  long slab_words;
} nq_workbench;

typedef struct {
  const nq_lattice *lattice;
  nq_sets columns;
  int queens;
} nq_side;

typedef struct {
  nq_side fixed, moving;
  nq_sets tile; // the fixed side's row sets
  nq_method method;

  nq_blocks blocks;
  bool holds_all; // else the blocks are loaded again, a part at a time, for every fill
  nq_matrix matrix;
  nq_pending pending;
} nq_half;

static inline nq_unit_view nq_half_view(const nq_half *half, int in_tile) {
  return (nq_unit_view){&half->matrix, (long)in_tile * half->fixed.columns.count};
}

// Where a load of fixed placements has got to. It starts zeroed.
typedef struct {
  long row; // of the matrix
  bool within_row;
} nq_load_cursor;

// Lists and slices as many fixed placements as the blocks hold. True if those were the last.
bool nq_half_load(nq_half *half, nq_load_cursor *cursor, nq_workbench *bench, nq_worker *worker);

// The moving column sets are joined in this many slabs.
int nq_half_slabs(const nq_half *half, const nq_workbench *bench);

// Adds the counts for one moving row set, and the slabs from `first` to before `end`, to the
// matrix.
void nq_half_fill(nq_half *half, uint16_t moving_rows, int first, int end, nq_workbench *bench,
                  nq_worker *worker);
