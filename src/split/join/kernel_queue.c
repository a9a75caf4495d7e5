// How the sparse join handles a block that has few hits:
//
//   1. Keep only the moving placements that have a hit.
//   2. Queue the nonzero 32-bit words of their hits.
//   3. Record one hit from each queued word, and keep the words that have more.
//
// No branch depends on a single placement. The time goes to the loads of step 1, and to fetching
// the pending count of each hit.
#include "split/join/sparse.h"

enum {
  BATCH = 64,     // placements taken at a time
  QUEUE_LOW = 256 // with more words than this, a pass of record_hits is worth its time
};

_Static_assert(NQ_QUEUE_ROOM >= QUEUE_LOW + (BATCH + 1) * NQ_BLOCK / 32, "a batch may overflow");

// Records one hit from each queued word. Returns how many words still have hits.
static long record_hits(const nq_join *join, const uint32_t counts_at[NQ_BLOCK],
                        nq_hit_queue *restrict queue, long queued) {
  uint32_t *const hit = queue->hit;
  long kept = 0;
  store_lanes(queue->word + queued, (lanes){0});
  for (long at = 0; at < queued; at += LANES) {
    const lanes word = load_lanes(queue->word + at), tag = load_lanes(queue->tag + at);
    store_lanes(hit + at, tag + lowest_in_lanes(word));
    const lanes rest = word & (word - 1);
    const unsigned keep = nonzero_lanes(rest);
    store_kept_lanes(queue->word + kept, rest, keep);
    store_kept_lanes(queue->tag + kept, tag, keep);
    kept += count_kept(keep);
  }

  // The counts are seldom in the nearest cache, so all of them are prefetched before any is added
  // to.
  uint8_t *const pending = join->pending.count;
#pragma GCC unroll 4
  for (long at = 0; at < queued; at++) {
    hit[at] = counts_at[(uint16_t)hit[at]] + (hit[at] >> 16);
    __builtin_prefetch(pending + hit[at], 1);
  }
#pragma GCC unroll 4
  for (long at = 0; at < queued; at++) add_pending(join, pending + hit[at], 1);
  return kept;
}

NQ_INLINE placements those_with_hits(const nq_tables *tables, int table_count, placements batch,
                                     uint64_t *out) {
  long kept = 0;
#pragma GCC unroll 4
  for (long i = 0; i < batch.count; i++) {
    const plane hits = hits_of(tables, table_count, batch.word + i);
    out[kept] = batch.word[i];
    kept += !is_empty(hits);
  }
  return (placements){out, kept};
}

NQ_INLINE long queue_hits(const nq_tables *tables, int table_count, placements batch,
                          nq_hit_queue *restrict queue, long queued) {
  static const uint32_t first_slot[] = {0,   32,  64,  96,  128, 160, 192, 224,
                                        256, 288, 320, 352, 384, 416, 448, 480};
  for (long i = 0; i < batch.count; i++) {
    const plane hits = hits_of(tables, table_count, batch.word + i);
    const uint32_t list = (uint32_t)(batch.word[i] >> NQ_LIST_SHIFT) << 16;
    NQ_UNROLLED_FOR (size_t at = 0; at < NQ_LENGTH(first_slot); at += LANES) {
      const lanes word = load_lanes((const uint32_t *)&hits + at);
      const unsigned keep = nonzero_lanes(word);
      store_kept_lanes(queue->word + queued, word, keep);
      store_kept_lanes(queue->tag + queued, load_lanes(first_slot + at) + list, keep);
      queued += count_kept(keep);
    }
  }
  return queued;
}

NQ_INLINE void queue_block(const nq_join *join, const uint32_t counts_at[NQ_BLOCK],
                           placements moving, int table_count) {
  const nq_tables tables = join->tables;
  nq_hit_queue *const queue = &join->hits->queue;
  uint64_t kept[BATCH];
  long queued = 0;
  bool many_miss = true; // step 1 pays only if many placements have no hit
  for (long at = 0; at < moving.count; at += BATCH) {
    placements batch = {moving.word + at, NQ_MIN(moving.count - at, BATCH)};
    if (many_miss) batch = those_with_hits(&tables, table_count, batch, kept);
    const long before = queued;
    queued = queue_hits(&tables, table_count, batch, queue, queued);
    many_miss = queued - before < 2L * BATCH;
    while (queued > QUEUE_LOW) queued = record_hits(join, counts_at, queue, queued);
  }
  while (queued) queued = record_hits(join, counts_at, queue, queued);
}

void NQ_KERNEL(nq_queue_block)(const nq_join *join, const uint32_t counts_at[NQ_BLOCK],
                               placements moving) {
  WITH_TABLE_COUNT(join->rows, queue_block, join, counts_at, moving);
}
