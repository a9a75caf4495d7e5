// The dense join, for where hits are common and lists are short. Each byte of a plane is a bundle,
// whose placements belong to one fixed list, so no hit is handled alone:
//
//   for (each moving placement)
//     for (each bundle) matrix[its list][the moving list] += popcount(its byte of the hits);
//
// The time goes to the table loads, and to counting the bits of each byte on a CPU that has no
// instruction for that.
#include "split/join/survivors.h"
#include "split/join/tables.h"
#include "util/bits.h"

enum { BUNDLES = NQ_BLOCK / NQ_BUNDLE, MOST_IN_BYTES = UINT8_MAX / NQ_BUNDLE };

// One moving list's hits with each bundle. The even bundles come first, and then the odd ones.
typedef struct {
  _Alignas(64) uint16_t of[BUNDLES];
} list_hits;

NQ_INLINE void count_list(const nq_tables *tables, int table_count, const uint64_t *moving,
                          const uint64_t *end, list_hits *hits) {
  const uint64_t even_bytes = 0x00ff00ff00ff00ff;
  words even[PARTS] = {0}, odd[PARTS] = {0};
  while (moving < end) {
    words in_bytes[PARTS] = {0};
    const uint64_t *const stop = moving + NQ_MIN(end - moving, MOST_IN_BYTES);
    do {
      const plane found = hits_of(tables, table_count, moving);
      NQ_UNROLLED_FOR (int p = 0; p < PARTS; p++) in_bytes[p] += count_in_bytes(found.part[p]);
    } while (++moving < stop);
    NQ_UNROLLED_FOR (int p = 0; p < PARTS; p++) {
      even[p] += in_bytes[p] & even_bytes;
      odd[p] += in_bytes[p] >> 8 & even_bytes;
    }
  }
  NQ_UNROLLED_FOR (int p = 0; p < PARTS; p++) {
    store_words(hits->of + p * 4 * WORDS, even[p]);
    store_words(hits->of + p * 4 * WORDS + BUNDLES / 2, odd[p]);
  }
}

// The counts are below NQ_DIGIT_LIMIT and the hits do not exceed it, so no sum can wrap.
NQ_INLINE void add_to_counts(const nq_join *join, uint16_t *counts, words hits) {
  const words sums = load_words(counts) + hits;
  store_words(counts, sums);
  if (__builtin_expect(is_zero(sums & NQ_DIGIT_LIMIT * UINT64_C(0x0001000100010001)), 1)) return;
  nq_matrix_carry(join->matrix, counts, 8 * STRIPS, join->worker->watch);
}

// The hits are transposed first, so that one vector addition covers a bundle's hits with 8 * STRIPS
// moving lists.
static void add_to_matrix(const nq_join *join, const list_hits *hits, long list,
                          const uint32_t counts_at[BUNDLES]) {
  uint16_t *const counts = join->matrix->low + join->first_list + list;
  const uint16_t *from[8 * STRIPS];
  for (int i = 0; i < 8 * STRIPS; i++) from[i] = hits[i].of;
  for (int at = 0; at < BUNDLES; at += 8) {
    const uint32_t *const of_bundles = counts_at + 2 * at % BUNDLES + 2 * at / BUNDLES;
    words by_bundle[8];
    load_transposed(from, at, by_bundle);
    NQ_UNROLLED_FOR (int i = 0; i < 8; i++)
      add_to_counts(join, counts + of_bundles[2 * i], by_bundle[i]);
  }
}

// Sets ends[list] to where that list's placements end. Returns the number of lists, up to the last
// that is not empty.
static int find_list_ends(placements moving, int32_t ends[NQ_SLAB_LISTS]) {
  memset(ends, 0, NQ_SLAB_LISTS * sizeof *ends);
#pragma GCC unroll 4
  for (int32_t i = 0; i < moving.count; i++) ends[moving.word[i] >> NQ_LIST_SHIFT] = i + 1;
  for (int list = 1; list < NQ_SLAB_LISTS; list++) ends[list] = NQ_MAX(ends[list], ends[list - 1]);
  return moving.count ? (int)(moving.word[moving.count - 1] >> NQ_LIST_SHIFT) + 1 : 0;
}

NQ_INLINE void count_block(const nq_join *join, const uint32_t counts_at[BUNDLES],
                           const uint64_t *moving, const int32_t ends[], int lists,
                           int table_count) {
  const nq_tables tables = join->tables;
  const uint64_t *begin = moving;
  for (long list = 0; list < lists; list += 8 * STRIPS) {
    list_hits hits[8 * STRIPS];
    for (int i = 0; i < 8 * STRIPS; i++) {
      count_list(&tables, table_count, begin, moving + ends[list + i], &hits[i]);
      begin = moving + ends[list + i];
    }
    add_to_matrix(join, hits, list, counts_at);
  }
}

void NQ_KERNEL(nq_join_dense)(const nq_join *join) {
  survivors survivors;
  int32_t ends[NQ_SLAB_LISTS];
  int lists = 0;
  start_sieving(&survivors, join);
  for (long b = 0; b < join->fixed->count; b++) {
    const nq_key *key = &join->fixed->key[b];
    const placements moving = survivors_for(&survivors, join, b);
    if (b == 0 || key->as_before < key->count || key->as_before < key[-1].count)
      lists = find_list_ends(moving, ends);
    if (nq_worker_steps(join->worker, (uint64_t)moving.count)) return;
    fill_tables(join, b, avoided_for(&survivors, join, b));
    WITH_TABLE_COUNT(join->rows, count_block, join, join->fixed->counts_at + b * BUNDLES,
                     moving.word, ends, lists);
  }
}
