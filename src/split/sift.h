// The moving side of the sieve, for both join kernels: drops the placements that use a diagonal of
// a block's path. Neighbouring blocks share most of their paths, and so of the sifting.
#pragma once

#include "simd/simd.h"
#include "split/join.h"

typedef struct {
  const uint64_t *word;
  long count;
} list;

// A moving placement uses a diagonal if one of its nibbles equals that of `columns`, among those
// where `ones` has a 1: the rows that the diagonal crosses.
typedef struct {
  uint64_t columns, ones;
} crossing;

typedef struct {
  crossing crossing[NQ_DIAGONALS];
  list sifted[NQ_MAX_PATH + 1];  // by how many of the path's diagonals it avoids
  long stacked[NQ_MAX_PATH + 1]; // the spare words that it and those before it take up
} sifter;

static inline void start_sifting(sifter *sifter, const nq_join *join) {
  const nq_rows *rows = join->rows;
  memset(sifter, 0, sizeof *sifter);
  for (int i = 0; i <= NQ_MAX_PATH; i++) sifter->sifted[i] = (list){join->moving, join->count};
  for (int row = 0; row < rows->count; row++)
    for (int column = 0; column < rows->width; column++) {
      const int through[] = {rows->rising[row] + column, rows->falling[row] + column};
      for (int i = 0; i < 2; i++) {
        sifter->crossing[through[i]].columns |= (uint64_t)column << 4 * row;
        sifter->crossing[through[i]].ones |= UINT64_C(1) << 4 * row;
      }
    }
}

// Subtracting 1 from each nibble sets a clear top bit only if some nibble is zero.
NQ_INLINE unsigned avoiding(words moving, crossing diagonal) {
  const words difference = moving ^ diagonal.columns;
  return zero_words((difference - diagonal.ones) & ~difference & diagonal.ones << 3);
}

static inline list sift(list from, crossing diagonal, uint64_t *out) {
  long kept = 0, at = 0;
#pragma GCC unroll 4
  for (; at <= from.count - WORDS; at += WORDS) {
    const words moving = load_words(from.word + at);
    const unsigned keep = avoiding(moving, diagonal);
    store_kept_words(out + kept, moving, keep);
    kept += count_kept(keep);
  }
  const words last = load_words(from.word + at);
  const unsigned keep = avoiding(last, diagonal) & first_words(from.count - at);
  store_kept_words(out + kept, last, keep);
  return (list){out, kept + count_kept(keep)};
}

// Call it for every block in turn. Sifting only saves time, so a step that has no room is skipped.
static inline list sift_for_block(sifter *sifter, const nq_join *join, long block) {
  const nq_path *path = &join->fixed->path[block];
  for (int step = path->shared; step < path->length; step++) {
    const list from = sifter->sifted[step];
    const long used = sifter->stacked[step];
    const bool has_room = used + from.count <= join->spare_words;
    sifter->sifted[step + 1] =
        has_room ? sift(from, sifter->crossing[path->diagonal[step]], join->spare + used) : from;
    sifter->stacked[step + 1] = used + (has_room ? sifter->sifted[step + 1].count : 0);
  }
  return sifter->sifted[path->length];
}
