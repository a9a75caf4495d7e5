// The sieve. If every placement of a block uses some diagonal, a moving placement that uses it too
// has no hit there, and can skip the block. Such diagonals are the block's key. The fixed
// placements are sorted to give each block as many long key diagonals as possible, and the more
// placements there are to sort, the longer the keys become.
#pragma once

#include "split/join/blocks.h"

typedef struct {
  // Each diagonal's length on the moving sub-lattice. A moving placement is more likely to use a
  // long diagonal.
  uint8_t length[NQ_DIAGONALS];
  nq_watch *watch;
} nq_sieve;

// Orders one list so that the placements of each bundle have as many diagonals in common as they
// can.
typedef void nq_bundle_kernel(const nq_sieve *sieve, uint64_t *diagonals, long placements);
NQ_DECLARE_KERNELS(nq_bundle_kernel, nq_sort_into_bundles);

// Orders all the placements, and writes each block's key. The placements move `span` at a time,
// which is 1 or NQ_BUNDLE. If the watch ends first, the blocks are left unfit for use.
typedef void nq_sort_kernel(const nq_sieve *sieve, nq_blocks *blocks, int span);
NQ_DECLARE_KERNELS(nq_sort_kernel, nq_sort_into_blocks);
