// The dense join, for where hits are common and columns are short. Each byte of a plane is a
// bundle, whose placements belong to one matrix row, so no hit is handled alone:
//
//   for (each moving placement) for (each bundle) its row[column] += popcount(its byte of the
//   hits);
//
// The time goes to the table loads and, without a byte population count, to its stand-in.
#include "split/sift.h"
#include "split/tables.h"
#include "util/bits.h"

enum { BUNDLES = NQ_BLOCK / NQ_BUNDLE, MOST_IN_BYTES = UINT8_MAX / NQ_BUNDLE };

// The hits of one matrix column: the even bundles', and then the odd ones'.
typedef struct {
  _Alignas(64) uint16_t of[BUNDLES];
} column_hits;

NQ_INLINE void count_run(const nq_tables *tables, int table_count, const uint64_t *moving,
                         const uint64_t *end, column_hits *hits) {
  const uint64_t even_bytes = 0x00ff00ff00ff00ff;
  words even[PARTS] = {0}, odd[PARTS] = {0};
  while (moving < end) {
    words in_bytes[PARTS] = {0};
    const uint64_t *const stop = moving + NQ_MIN(end - moving, MOST_IN_BYTES);
    do {
      const plane found = hits_of(tables, table_count, moving);
      for (int p = 0; p < PARTS; p++) in_bytes[p] += count_in_bytes(found.part[p]);
    } while (++moving < stop);
    for (int p = 0; p < PARTS; p++) {
      even[p] += in_bytes[p] & even_bytes;
      odd[p] += in_bytes[p] >> 8 & even_bytes;
    }
  }
  for (int p = 0; p < PARTS; p++) {
    store_words(hits->of + p * 4 * WORDS, even[p]);
    store_words(hits->of + p * 4 * WORDS + BUNDLES / 2, odd[p]);
  }
}

// The cells are below NQ_DIGIT_LIMIT and the hits do not exceed it, so no sum can wrap.
NQ_INLINE void add_to_cells(const nq_join *join, uint16_t *cells, words hits) {
  const words sums = load_words(cells) + hits;
  store_words(cells, sums);
  if (__builtin_expect(is_zero(sums & NQ_DIGIT_LIMIT * UINT64_C(0x0001000100010001)), 1)) return;
  nq_matrix_carry(join->matrix, cells, 8 * STRIPS, join->worker->watch);
}

// Transposed, one bundle's hits in 8 * STRIPS columns go to its row in one addition.
static void add_columns(const nq_join *join, const column_hits *hits, long column,
                        const uint32_t row[BUNDLES]) {
  uint16_t *const band = join->matrix->low + join->first_column + column;
  const uint16_t *from[8 * STRIPS];
  for (int i = 0; i < 8 * STRIPS; i++) from[i] = hits[i].of;
  for (int at = 0; at < BUNDLES; at += 8) {
    const uint32_t *const rows = row + 2 * at % BUNDLES + 2 * at / BUNDLES;
    words by_bundle[8];
    load_columns(from, at, by_bundle);
#pragma GCC unroll 8
    for (int i = 0; i < 8; i++) add_to_cells(join, band + rows[2 * i], by_bundle[i]);
  }
}

// ends[column] = where its run of placements ends. Returns the number of columns, in whole bands.
static int find_runs(list moving, int32_t ends[NQ_SLAB_COLUMNS]) {
  memset(ends, 0, NQ_SLAB_COLUMNS * sizeof *ends);
#pragma GCC unroll 4
  for (int32_t i = 0; i < moving.count; i++) ends[moving.word[i] >> NQ_COLUMN_SHIFT] = i + 1;
  for (int column = 1; column < NQ_SLAB_COLUMNS; column++)
    ends[column] = NQ_MAX(ends[column], ends[column - 1]);
  return moving.count ? (int)(moving.word[moving.count - 1] >> NQ_COLUMN_SHIFT) + 1 : 0;
}

NQ_INLINE void meet_block(const nq_join *join, const uint32_t row[BUNDLES], const uint64_t *moving,
                          const int32_t ends[], int columns, int table_count) {
  const nq_tables tables = join->tables;
  const uint64_t *run = moving;
  for (long column = 0; column < columns; column += 8 * STRIPS) {
    column_hits hits[8 * STRIPS];
    for (int i = 0; i < 8 * STRIPS; i++) {
      count_run(&tables, table_count, run, moving + ends[column + i], &hits[i]);
      run = moving + ends[column + i];
    }
    add_columns(join, hits, column, row);
  }
}

void NQ_KERNEL(nq_join_dense)(const nq_join *join) {
  sifter sifter;
  int32_t ends[NQ_SLAB_COLUMNS];
  int columns = 0;
  start_sifting(&sifter, join);
  for (long b = 0; b < join->fixed->count; b++) {
    const nq_path *path = &join->fixed->path[b];
    const list moving = sift_for_block(&sifter, join, b);
    if (b == 0 || path->shared < path->length || path->shared < path[-1].length)
      columns = find_runs(moving, ends);
    if (nq_worker_steps(join->worker, (uint64_t)moving.count)) return;
    fill_tables(join, b);
    WITH_TABLE_COUNT(join->rows, meet_block, join, join->fixed->row + b * BUNDLES, moving.word,
                     ends, columns);
  }
}
