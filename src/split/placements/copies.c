#include "split/placements/copies.h"

#include "util/bits.h"

#include <assert.h>

static uint32_t slid_to_edge(uint32_t columns) { return columns >> nq_lowest(columns); }

static uint16_t key_of(uint16_t columns) {
  const uint32_t mirrored = nq_reversed(columns, NQ_MAX_WIDTH);
  return (uint16_t)NQ_MIN(slid_to_edge(columns), slid_to_edge(mirrored));
}

void nq_forget_originals(nq_originals *originals, const nq_rows *rows) {
  bool all_allowed = true;
  for (int row = 0; row < rows->count; row++)
    all_allowed &= rows->allowed[row] == nq_low_bits(rows->width);
  originals->ones = all_allowed ? ((UINT64_C(1) << 4 * rows->count) - 1) / 15 : 0;
  originals->count = 0;
}

void nq_add_original(nq_originals *originals, nq_original original) {
  if (!originals->ones) return;
  assert(originals->count < NQ_MOST_ORIGINALS);
  originals->key[originals->count] = key_of(original.columns);
  originals->original[originals->count++] = original;
}

// The search starts from the latest, since neighbouring sets are often slides of each other.
const nq_original *nq_find_original(const nq_originals *originals, uint16_t columns) {
  if (!originals->count) return NULL;
  const uint16_t key = key_of(columns);
  for (int at = originals->count - 1; at >= 0; at--)
    if (originals->key[at] == key) return &originals->original[at];
  return NULL;
}

// Every queen's column moves in one subtraction and one addition, and no nibble borrows or carries.
void nq_copy_placements(const nq_originals *originals, const nq_original *original,
                        uint16_t columns, uint64_t tag, uint64_t *out) {
  const nq_original from = *original;
  const uint64_t ones = originals->ones, queens = 15 * ones;
  const uint64_t start = tag + (uint64_t)nq_lowest(columns) * ones;
  if (slid_to_edge(from.columns) == slid_to_edge(columns)) {
    const uint64_t first = (uint64_t)nq_lowest(from.columns) * ones;
    for (long i = 0; i < from.count; i++) out[i] = start + ((from.word[i] & queens) - first);
  } else {
    const uint64_t last = (uint64_t)(31 - __builtin_clz(from.columns)) * ones;
    for (long i = 0; i < from.count; i++) out[i] = start + (last - (from.word[i] & queens));
  }
}
