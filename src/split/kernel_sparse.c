// The sparse join. A block mixes matrix rows freely, so the sieve is as sharp as it can be, but
// each slot's hits must find their own row. Blocks differ tenfold in their hits, so a few trial
// meetings choose between a queue and a tally for each.
#include "split/sparse.h"

// The cells are below NQ_DIGIT_LIMIT, so no sum can wrap. True if one needs a carry.
NQ_INLINE bool settle_band(uint16_t *restrict cell, uint8_t *restrict pending) {
  uint16_t all = 0;
  for (int i = 0; i < NQ_BAND; i++) {
    cell[i] += pending[i];
    all |= cell[i];
  }
  memset(pending, 0, NQ_BAND);
  return all >= NQ_DIGIT_LIMIT;
}

NQ_INLINE void settle(const nq_join *join, long row) {
  uint8_t *const pending = join->pending.count + row * join->pending.stride;
  uint16_t *const cells = join->matrix->low + row * join->matrix->stride + join->first_column;
  for (int at = 0; at < join->columns; at += NQ_BAND)
    if (settle_band(cells + at, pending + at))
      nq_matrix_carry(join->matrix, cells + at, NQ_BAND, join->worker->watch);
}

void NQ_KERNEL(nq_settle_row)(const nq_join *join, const uint8_t *count) {
  settle(join, (count - join->pending.count) / join->pending.stride);
}

static long likely_hits(const nq_join *join, list moving) {
  enum { TRIALS = 16 };
  const uint64_t even_bytes = 0x00ff00ff00ff00ff;
  words in_cells = {0};
  for (long i = 0; i < TRIALS; i++) {
    const plane hits =
        hits_of(&join->tables, tables_for(join->rows), moving.word + moving.count * i / TRIALS);
    words in_bytes = {0};
    for (int p = 0; p < PARTS; p++) in_bytes += count_in_bytes(hits.part[p]);
    in_cells += (in_bytes & even_bytes) + (in_bytes >> 8 & even_bytes);
  }
  long hits = 0;
  for (int w = 0; w < WORDS; w++) hits += (long)(in_cells[w] * 0x0001000100010001 >> 48);
  return hits * moving.count / TRIALS;
}

// The limits are where the methods were measured to break even, in hits for each matrix column. The
// queue also pays for meeting a placement twice, about half a hit on average.
static nq_method best_method(const nq_join *join, list moving) {
  enum { MOST_QUEUED = 8, MOST_IN_SHORT_TALLY = 80 };
  const long hits = likely_hits(join, moving);
  const long tallied = nq_pending_stride(join->columns); // a tally pays for whole lines
  if (hits + moving.count / 2 <= MOST_QUEUED * tallied) return NQ_QUEUE;
  return hits <= MOST_IN_SHORT_TALLY * (long)join->columns ? NQ_SHORT_TALLY : NQ_LONG_TALLY;
}

void NQ_KERNEL(nq_join_sparse)(const nq_join *join) {
  sifter sifter;
  start_sifting(&sifter, join);
  memset(join->pending.count, 0, (size_t)(join->matrix->rows * join->pending.stride));
  for (long b = 0; b < join->fixed->count; b++) {
    const list moving = sift_for_block(&sifter, join, b);
    if (!moving.count) continue;
    if (nq_worker_steps(join->worker, (uint64_t)moving.count)) return;
    fill_tables(join, b);
    const uint32_t *const row = join->fixed->row + b * NQ_BLOCK;
    const nq_method method = join->method == NQ_SPARSE ? best_method(join, moving) : join->method;
    if (method == NQ_QUEUE)
      NQ_KERNEL(nq_queue_block)(join, row, moving);
    else
      NQ_KERNEL(nq_tally_block)(join, row, moving, method);
  }
  for (long row = 0; row < join->matrix->rows; row++) settle(join, row);
}
