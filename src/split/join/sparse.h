// The parts of the sparse join, and the pending counts that they add to.
//
// A block's slots belong to lists all over the matrix, which is far larger than the L2 cache. So a
// slab's hits are counted in closely packed bytes. A fixed list's bytes are flushed, or moved to
// the matrix, only when one of them is half full or the slab is done.
#pragma once

#include "split/join/survivors.h"
#include "split/join/tables.h"

enum { PENDING_LIMIT = 128 };

// Each meets the moving placements with the block that the tables were filled for.
void NQ_KERNEL(nq_queue_block)(const nq_join *join, const uint32_t counts_at[NQ_BLOCK],
                               placements moving);
void NQ_KERNEL(nq_tally_block)(const nq_join *join, const uint32_t counts_at[NQ_BLOCK],
                               placements moving, nq_method method);

// Flushes all the pending counts of the fixed list that `count` belongs to.
void NQ_KERNEL(nq_flush_pending)(const nq_join *join, const uint8_t *count);

NQ_INLINE void add_pending(const nq_join *join, uint8_t *count, int hits) {
  *count += (uint8_t)hits;
  if (__builtin_expect(*count >= PENDING_LIMIT, 0)) NQ_KERNEL(nq_flush_pending)(join, count);
}
