// The sieve. If every placement of a block uses some diagonal, a moving placement that uses it too
// can skip the block. So the fixed placements are sorted by their most telling diagonals, and each
// doubling of their number saves about a fifth of the meetings.
#pragma once

#include "split/blocks.h"

typedef struct {
  uint8_t length[NQ_DIAGONALS]; // on the moving sub-lattice: the longer, the more likely to be used
  nq_watch *watch;
} nq_sieve;

// Orders placements so that each run of NQ_BUNDLE shares as many diagonals as it can.
void nq_sieve_into_bundles(const nq_sieve *sieve, uint64_t *diagonals, long placements);

// Orders the blocks' items, of `span` placements and one row each, and gives each block its path.
void nq_sieve_into_blocks(const nq_sieve *sieve, nq_blocks *blocks, int span);
