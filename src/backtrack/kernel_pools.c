// Backtracking in vector lanes. A lane holds one partial board, and a step does for each lane
//
//   queen = open & -open;
//   if (open ^= queen) keep the board in its pool;
//   if (the next two rows have squares that the queen spares) put the child in the next pool;
//
// No branch depends on a single board. The time goes to packing the lanes that survive.
#include "backtrack/pools.h"
#include "simd/simd.h"
#include "util/bits.h"

typedef struct {
  lanes columns, left, right, open;
} boards;

NQ_INLINE boards load_boards(const nq_pool *pool, long at) {
  return (boards){load_lanes(pool->columns + at), load_lanes(pool->left + at),
                  load_lanes(pool->right + at), load_lanes(pool->open + at)};
}

// Stores the lanes that `keep` selects, and returns the new end of the pool.
NQ_INLINE long append_boards(nq_pool *pool, long end, boards b, unsigned keep) {
  store_kept_lanes(pool->columns + end, b.columns, keep);
  store_kept_lanes(pool->left + end, b.left, keep);
  store_kept_lanes(pool->right + end, b.right, keep);
  store_kept_lanes(pool->open + end, b.open, keep);
  return end + count_kept(keep);
}

// The boards with a queen on `queen`, as seen from `gap` rows further down.
NQ_INLINE boards moved_down(boards b, lanes queen, int gap, uint32_t allowed) {
  boards below = {b.columns | queen, (b.left | queen) << gap, (b.right | queen) >> gap, queen};
  below.open = allowed & ~(below.columns | below.left | below.right);
  return below;
}

// Tries one square of each board in the pool's last batch. Three rows from the end, it finishes the
// children at once instead of storing them, and returns the number of their solutions.
NQ_INLINE uint64_t step(nq_pool *pool, bool finishing) {
  nq_pool *const next = pool + 1;
  const int gap = pool->gap, next_gap = next->gap;
  const uint32_t allowed = next->allowed, allowed_after = next[1].allowed;
  const long end = pool->count, begin = end > NQ_POOL_BATCH ? end - NQ_POOL_BATCH : 0;
  long kept = begin, made = next->count;
  uint64_t solutions = 0;
  for (long at = begin; at < end; at += LANES) {
    const unsigned live = first_lanes(end - at);
    boards parent = load_boards(pool, at);
    const lanes queen = parent.open & -parent.open;
    const boards child = moved_down(parent, queen, gap, allowed);
    parent.open ^= queen;
    kept = append_boards(pool, kept, parent, nonzero_lanes(parent.open) & live);

    if (finishing) { // two columns are free, so the child has two squares at most
      const lanes first = child.open & -child.open, both[] = {first, child.open ^ first};
      NQ_UNROLLED_FOR (int i = 0; i < 2; i++) {
        const lanes last = moved_down(child, both[i], next_gap, allowed_after).open;
        solutions += count_kept(nonzero_lanes(both[i]) & nonzero_lanes(last) & live);
      }
    } else {
      const lanes open_after = moved_down(child, (lanes){0}, next_gap, allowed_after).open;
      made = append_boards(next, made, child,
                           nonzero_lanes(child.open) & nonzero_lanes(open_after) & live);
    }
  }
  pool->count = (int)kept;
  next->count = (int)made;
  return solutions;
}

// Takes one step, and then drains the pools below to less than a batch, so that none overflows.
static uint64_t advance(nq_worker *worker, nq_pool *pool, const nq_pool *last) {
  if (nq_worker_steps(worker, (uint64_t)NQ_MIN(pool->count, NQ_POOL_BATCH))) return 0;
  if (pool + 2 == last) return step(pool, true);
  uint64_t solutions = step(pool, false);
  while (pool[1].count >= NQ_POOL_BATCH && !nq_watch_has_ended(worker->watch))
    solutions += advance(worker, pool + 1, last);
  return solutions;
}

uint64_t NQ_KERNEL(nq_search_pools)(nq_worker *worker, nq_pool *first, nq_pool *last) {
  first->columns[0] = first->left[0] = first->right[0] = 0;
  first->open[0] = first->allowed;
  first->count = 1;
  uint64_t solutions = 0;
  for (nq_pool *pool = first; pool + 2 <= last; pool++)
    while (pool->count && !nq_watch_has_ended(worker->watch))
      solutions += advance(worker, pool, last);
  return solutions;
}
