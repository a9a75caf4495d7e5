// Fills one section of one colour's matrix: joins its load with the placements of one moving row
// set.
#pragma once

#include "split/placements/copies.h"
#include "split/window/load.h"

// The working memory that a window's fillers take turns to use.
typedef struct {
  nq_lister fixed_lister, moving_lister;
  nq_plane tables[NQ_MAX_TABLES][NQ_TABLE_SIZE];
  nq_hits hits;
  nq_originals originals;
  uint64_t *slab;      // has room for slab_words and NQ_LISTER_SLACK more
  uint64_t *survivors; // the sieve's words: see nq_backend
  long slab_words;
  uint8_t *pending; // see nq_pending
  size_t pending_bytes;
  nq_blocks spare; // for the lists that a load has no room for
  void *backend_memory;
} nq_buffers;

// There is a moving list for each of the moving side's column sets.
typedef struct {
  const nq_load *load;
  nq_side moving;
  nq_matrix *matrix;
  const int *place_of; // by the load's row sets: see nq_colour
} nq_filler;

// The moving lists are joined in this many slabs.
int nq_filler_slabs(const nq_filler *filler, const nq_buffers *buffers);

// Adds the counts for one moving row set to the matrix, for the slabs from `first` to before `end`.
void nq_filler_add(nq_filler *filler, uint16_t moving_rows, int first, int end, nq_buffers *buffers,
                   nq_worker *worker);
