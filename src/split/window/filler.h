// One section of a window, for one colour. Its fixed placements are loaded once. Each fill then
// joins them with the placements of one moving row set, and leaves the counts in the matrix.
#pragma once

#include "split/join/join.h"
#include "split/placements/copies.h"
#include "split/placements/lister.h"
#include "split/placements/side.h"

// What a window's fillers use in turn.
typedef struct {
  nq_lister fixed_lister, moving_lister;
  nq_plane tables[NQ_MAX_TABLES][NQ_TABLE_SIZE];
  nq_hits hits;
  nq_originals originals;
  uint64_t *slab;      // slab_words and the lister's slack
  uint64_t *survivors; // NQ_SURVIVORS_PER_WORD * slab_words
  long slab_words;
} nq_buffers;

// There is a fixed list for each of the fixed row sets with each of the fixed side's column sets,
// in that order, and a moving list for each of the moving side's column sets.
typedef struct {
  nq_side fixed, moving;
  nq_sets fixed_rows;
  int first_skipped, skipped; // fixed column sets whose lists are left empty
  nq_method method;

  nq_blocks blocks;
  bool holds_all; // else the blocks are loaded again, a part at a time, for every fill
  nq_matrix *matrix;
  long first_fixed; // where its fixed lists begin in the matrix
  nq_pending pending;
} nq_filler;

// Lists, sorts and slices the fixed placements for the filler's method, and sets holds_all.
void nq_filler_load(nq_filler *filler, nq_buffers *buffers, nq_worker *worker);

// The moving lists are joined in this many slabs.
int nq_filler_slabs(const nq_filler *filler, const nq_buffers *buffers);

// Zeroes its own part of the matrix.
void nq_filler_clear(nq_filler *filler);

// Adds the counts for one moving row set to the matrix, for the slabs from `first` to before `end`.
void nq_filler_add(nq_filler *filler, uint16_t moving_rows, int first, int end, nq_buffers *buffers,
                   nq_worker *worker);
