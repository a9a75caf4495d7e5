// The tables that both join kernels use. Byte t of a moving word holds the columns of two queens,
// and entry [t][byte] is the plane of the block's placements that neither queen attacks. So a
// moving placement meets a whole block in one load and one AND for every two queens.
#pragma once

#include "simd/simd.h"
#include "split/join/join.h"
#include "util/bits.h"

enum { PARTS = 8 / WORDS }; // vectors in a plane

// A moving word with no hits. It has two queens in column 15, which no real placement has.
static const uint64_t NO_HITS = 0xff;

typedef struct {
  words part[PARTS];
} plane;

NQ_INLINE plane load_plane(const nq_plane *from) {
  plane loaded;
  NQ_UNROLLED_FOR (int p = 0; p < PARTS; p++) loaded.part[p] = load_words(from->word + p * WORDS);
  return loaded;
}

NQ_INLINE void store_plane(nq_plane *to, plane value) {
  NQ_UNROLLED_FOR (int p = 0; p < PARTS; p++) store_words(to->word + p * WORDS, value.part[p]);
}

NQ_INLINE plane both(plane a, const nq_plane *b) {
  NQ_UNROLLED_FOR (int p = 0; p < PARTS; p++) a.part[p] &= load_words(b->word + p * WORDS);
  return a;
}

NQ_INLINE bool is_empty(plane slots) {
  NQ_UNROLLED_FOR (int p = 1; p < PARTS; p++) slots.part[0] |= slots.part[p];
  return is_zero(slots.part[0]);
}

NQ_INLINE plane spared_by(const nq_plane *off, const nq_rows *rows, int row, long column) {
  return both(load_plane(off + rows->rising[row] + column), off + rows->falling[row] + column);
}

// With no moving queens, every slot that holds a placement is a hit.
static inline void fill_for_none(nq_plane *table, const nq_plane *off) {
  *table = (nq_plane){0};
  for (int diagonal = 0; diagonal < NQ_DIAGONALS; diagonal++)
    for (int i = 0; i < 8; i++) table->word[i] |= off[diagonal].word[i];
}

// The columns of a row that lie on none of the diagonals.
NQ_INLINE uint32_t columns_avoiding(const nq_rows *rows, int row, uint64_t diagonals) {
  return rows->allowed[row] & ~(diagonals >> rows->rising[row] | diagonals >> rows->falling[row]);
}

NQ_INLINE void fill_for_one(nq_plane *table, const nq_plane *off, const nq_rows *rows, int row,
                            uint64_t avoided) {
  for (uint32_t open = columns_avoiding(rows, row, avoided); open; open &= open - 1)
    store_plane(table + nq_lowest(open), spared_by(off, rows, row, nq_lowest(open)));
}

NQ_INLINE void fill_for_two(nq_plane *table, const nq_plane *off, const nq_rows *rows, int row,
                            uint64_t avoided) {
  nq_plane second[NQ_MAX_WIDTH], *entries[NQ_MAX_WIDTH];
  int seconds = 0;
  for (uint32_t open = columns_avoiding(rows, row + 1, avoided); open; open &= open - 1) {
    entries[seconds] = table + 16 * nq_lowest(open);
    store_plane(&second[seconds++], spared_by(off, rows, row + 1, nq_lowest(open)));
  }
  for (uint32_t open = columns_avoiding(rows, row, avoided); open; open &= open - 1) {
    const long column = nq_lowest(open);
    const plane first = spared_by(off, rows, row, column);
    for (int i = 0; i < seconds; i++) store_plane(entries[i] + column, both(first, &second[i]));
  }
}

// Fills only the entries that a placement off the `avoided` diagonals can look up, which are about
// a third of them. It also prefetches the next block's planes, so that they arrive while this block
// is being joined.
static inline void fill_tables(const nq_join *join, long block, uint64_t avoided) {
  const nq_rows *rows = join->rows;
  const nq_plane *off = nq_planes_of(join->fixed, block); // the placements that are off a diagonal
  nq_plane *const *table = join->tables.table;
  if (!rows->count) fill_for_none(table[0], off);
  for (int t = 0; t < rows->count / 2; t++) fill_for_two(table[t], off, rows, 2 * t, avoided);
  if (rows->count % 2) fill_for_one(table[rows->count / 2], off, rows, rows->count - 1, avoided);
  table[0][NO_HITS] = (nq_plane){0};
  for (int i = 0; i < NQ_DIAGONALS; i++) __builtin_prefetch(off + NQ_DIAGONALS + i, 0, 2);
}

NQ_INLINE long list_of(const uint64_t *moving) {
  return ((const uint8_t *)moving)[NQ_LIST_SHIFT / 8];
}

NQ_INLINE plane hits_of(const nq_tables *tables, int count, const uint64_t *moving) {
  const uint8_t *const pair = (const uint8_t *)moving;
  plane hits = load_plane(tables->table[0] + pair[0]);
  NQ_UNROLLED_FOR (int t = 1; t < count; t++) hits = both(hits, tables->table[t] + pair[t]);
  return hits;
}

NQ_INLINE int tables_for(const nq_rows *rows) {
  return NQ_MIN((rows->count + 1) / 2, NQ_MAX_TABLES);
}

// Calls the function with the number of tables as its last argument. In the cases where time
// matters that number is a constant, so that the lookups are unrolled.
#define WITH_TABLE_COUNT(rows, function, ...)                                                      \
  switch (tables_for(rows)) {                                                                      \
  case 2: function(__VA_ARGS__, 2); break;                                                         \
  case 3: function(__VA_ARGS__, 3); break;                                                         \
  case 4: function(__VA_ARGS__, 4); break;                                                         \
  case 5: function(__VA_ARGS__, 5); break;                                                         \
  default: function(__VA_ARGS__, tables_for(rows));                                                \
  }
