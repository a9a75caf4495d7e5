// The sparse join. A block may mix any fixed lists, which lets the sieve save the most, but each
// slot's hits must then go to a count of their own. One block may have ten times the hits of
// another, so a few trial meetings choose between the queue and a tally for each block.
#include "split/join/sparse.h"

// Moves pending counts to the matrix's low digits, and returns true if any digit then needs a
// carry. The digits start below NQ_DIGIT_LIMIT, so no sum can wrap.
NQ_INLINE bool move_counts(uint16_t *restrict count, uint8_t *restrict pending) {
  uint16_t all = 0;
  for (int i = 0; i < NQ_COUNTS_AT_ONCE; i++) {
    count[i] += pending[i];
    all |= count[i];
  }
  memset(pending, 0, NQ_COUNTS_AT_ONCE);
  return all >= NQ_DIGIT_LIMIT;
}

NQ_INLINE void flush_pending(const nq_join *join, long fixed_list) {
  uint8_t *const pending = join->pending.count + fixed_list * join->pending.stride;
  uint16_t *const counts =
      join->matrix->low +
      nq_matrix_index(join->matrix, join->first_fixed + fixed_list, join->first_list);
  for (int at = 0; at < join->lists; at += NQ_COUNTS_AT_ONCE)
    if (move_counts(counts + at, pending + at))
      nq_matrix_carry(join->matrix, counts + at, NQ_COUNTS_AT_ONCE, join->worker->watch);
}

void NQ_KERNEL(nq_flush_pending)(const nq_join *join, const uint8_t *count) {
  flush_pending(join, (count - join->pending.count) / join->pending.stride);
}

static long likely_hits(const nq_join *join, placements moving) {
  enum { TRIALS = 16 };
  const uint64_t even_bytes = 0x00ff00ff00ff00ff;
  words in_shorts = {0};
  for (long i = 0; i < TRIALS; i++) {
    const plane hits =
        hits_of(&join->tables, tables_for(join->rows), moving.word + moving.count * i / TRIALS);
    words in_bytes = {0};
    NQ_UNROLLED_FOR (int p = 0; p < PARTS; p++) in_bytes += count_in_bytes(hits.part[p]);
    in_shorts += (in_bytes & even_bytes) + (in_bytes >> 8 & even_bytes);
  }
  long hits = 0;
  NQ_UNROLLED_FOR (int w = 0; w < WORDS; w++)
    hits += (long)(in_shorts[w] * 0x0001000100010001 >> 48);
  return hits * moving.count / TRIALS;
}

// The limits are the hits for each moving list at which the methods were measured to be equally
// fast. The queue meets some placements twice, which on average costs as much as half a hit for
// each placement.
static nq_method best_method(const nq_join *join, placements moving) {
  enum { MOST_QUEUED = 8, MOST_IN_SHORT_TALLY = 80 };
  const long hits = likely_hits(join, moving);
  const long tallied = nq_pending_stride(join->lists); // a tally pays for whole cache lines
  if (hits + moving.count / 2 <= MOST_QUEUED * tallied) return NQ_QUEUE;
  return hits <= MOST_IN_SHORT_TALLY * (long)join->lists ? NQ_SHORT_TALLY : NQ_LONG_TALLY;
}

void NQ_KERNEL(nq_join_sparse)(const nq_join *join) {
  survivors survivors;
  start_sieving(&survivors, join);
  memset(join->pending.count, 0, (size_t)(join->fixed_lists * join->pending.stride));
  for (long b = 0; b < join->fixed->count; b++) {
    const placements moving = survivors_for(&survivors, join, b);
    if (!moving.count) continue;
    if (nq_worker_steps(join->worker, (uint64_t)moving.count)) return;
    fill_tables(join, b, avoided_for(&survivors, join, b));
    const uint32_t *const counts_at = join->fixed->counts_at + b * NQ_BLOCK;
    const nq_method method = join->method == NQ_SPARSE ? best_method(join, moving) : join->method;
    if (method == NQ_QUEUE)
      NQ_KERNEL(nq_queue_block)(join, counts_at, moving);
    else
      NQ_KERNEL(nq_tally_block)(join, counts_at, moving, method);
  }
  for (long list = 0; list < join->fixed_lists; list++) flush_pending(join, list);
}
