// The search of backtrack/kernel_pools.c, with two more fields in each lane for the path so far.
//
// Counting stores no board of the last two rows, but listing needs their columns. If both used the
// same step function, nq_list would take 3% (avx2) to 10% (portable) more instructions at N = 12.
#include "backtrack/sweep.h"
#include "simd/simd.h"
#include "util/bits.h"

NQ_INLINE long append(nq_path_pool *pool, long end, const lanes board[NQ_FIELDS], unsigned keep) {
  NQ_UNROLLED_FOR (int f = 0; f < NQ_FIELDS; f++)
    store_kept_lanes(pool->field[f] + end, board[f], keep);
  return end + count_kept(keep);
}

// Tries one square of each board in the last batch of the row's pool.
static void step(nq_sweep *sweep, int row) {
  nq_path_pool *const pool = &sweep->pools[row], *const next = pool + 1;
  const uint32_t allowed = sweep->allowed[row + 1], allowed_after = sweep->allowed[row + 2];
  const int gap = sweep->gap[row], next_gap = sweep->gap[row + 1];
  const uint32_t is_past_end = row + 2 == sweep->rows;
  const long end = pool->count;
  long kept = NQ_MAX(end - NQ_POOL_BATCH, 0), made = next->count;
  for (long at = kept; at < end; at += LANES) {
    lanes parent[NQ_FIELDS];
    NQ_UNROLLED_FOR (int f = 0; f < NQ_FIELDS; f++) parent[f] = load_lanes(pool->field[f] + at);
    const lanes queen = parent[NQ_OPEN] & -parent[NQ_OPEN], c = parent[NQ_COLUMNS] | queen;
    const lanes l = (parent[NQ_LEFT] | queen) << gap, r = (parent[NQ_RIGHT] | queen) >> gap;
    const lanes low = parent[NQ_PATH_LOW], high = parent[NQ_PATH_HIGH];
    const lanes child[NQ_FIELDS] = {[NQ_COLUMNS] = c,
                                    [NQ_LEFT] = l,
                                    [NQ_RIGHT] = r,
                                    [NQ_OPEN] = allowed & ~(c | l | r),
                                    [NQ_PATH_LOW] = low << NQ_CODE_BITS | NQ_CODE_OF(queen),
                                    [NQ_PATH_HIGH] =
                                        high << NQ_CODE_BITS | low >> (32 - NQ_CODE_BITS)};
    const lanes open_after = (allowed_after & ~(c | l << next_gap | r >> next_gap)) | is_past_end;
    parent[NQ_OPEN] ^= queen;

    const unsigned live = first_lanes(end - at);
    kept = append(pool, kept, parent, nonzero_lanes(parent[NQ_OPEN]) & live);
    made =
        append(next, made, child, nonzero_lanes(child[NQ_OPEN]) & nonzero_lanes(open_after) & live);
  }
  pool->count = (int)kept;
  next->count = (int)made;
}

// One column is free in the last row, so each board there is one solution.
static bool collect(nq_sweep *sweep, nq_path_pool *last) {
  if (sweep->found + last->count > NQ_MOST_PATHS) return false;
  for (int i = 0; i < last->count; i++) {
    const uint64_t path =
        (uint64_t)last->field[NQ_PATH_HIGH][i] << 32 | last->field[NQ_PATH_LOW][i];
    sweep->paths[sweep->found++] = path << NQ_CODE_BITS | NQ_CODE_OF(last->field[NQ_OPEN][i]);
  }
  last->count = 0;
  return true;
}

// Works on the row's pool until it holds fewer than `few` boards.
static bool drain(nq_sweep *sweep, int row, int few) {
  while (sweep->pools[row].count >= few) {
    if (row == sweep->rows - 1) return collect(sweep, &sweep->pools[row]);
    step(sweep, row);
    if (!drain(sweep, row + 1, NQ_POOL_BATCH)) return false;
  }
  return true;
}

bool NQ_KERNEL(nq_sweep_rows)(nq_sweep *sweep) {
  sweep->found = 0;
  for (int row = 0; row < sweep->rows; row++) sweep->pools[row].count = row == 0;
  for (int f = 0; f < NQ_FIELDS; f++)
    sweep->pools[0].field[f][0] = f == NQ_OPEN ? sweep->allowed[0] : 0;
  for (int row = 0; row < sweep->rows; row++)
    if (!drain(sweep, row, 1)) return false;
  return true;
}
