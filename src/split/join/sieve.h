// The sieve. If every placement of a block uses some diagonal, a moving placement that uses it too
// has no hit there, and can skip the block. So the fixed placements are sorted to make each block
// share as many long diagonals as it can. The more there are to sort, the more they share.
#pragma once

#include "split/join/blocks.h"

typedef struct {
  uint8_t length[NQ_DIAGONALS]; // on the moving sub-lattice: the longer, the more likely to be used
  nq_watch *watch;
} nq_sieve;

// Orders one list so that each run of NQ_BUNDLE placements shares as many diagonals as it can.
typedef void nq_bundle_kernel(const nq_sieve *sieve, uint64_t *diagonals, long placements);
NQ_DECLARE_KERNELS(nq_bundle_kernel, nq_sort_into_bundles);

// Orders all the placements, and notes what each block shares. They move `span` at a time, which is
// 1 or NQ_BUNDLE. If the watch ends first, the blocks are left unfit for use.
typedef void nq_sort_kernel(const nq_sieve *sieve, nq_blocks *blocks, int span);
NQ_DECLARE_KERNELS(nq_sort_kernel, nq_sort_into_blocks);
