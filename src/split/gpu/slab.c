#include "split/gpu/slab.h"

#include <stdlib.h>

// A bucket begins on a sector of the cache, and a tally reads a little way past the last one.
enum { BUCKET_ALIGNMENT = 8, BUCKET_OVERRUN = 8 };

long nq_most_bucket_words(const nq_join *join) {
  return join->count + BUCKET_ALIGNMENT * NQ_SLAB_LISTS + BUCKET_OVERRUN;
}

// A diagonal that no square of this colour lies on. Even on the largest board, each colour leaves
// unused either the last rising diagonal or the last falling one.
static uint32_t unused_diagonal(const nq_lattice *lattice) {
  return lattice->row_parity == lattice->column_parity ? NQ_DIAGONALS - 1 : NQ_DIAGONALS / 2 - 1;
}

// The rows past the real ones get a dummy queen on an unused diagonal, where it attacks nothing.
static void describe_rows(nq_gpu_slab *slab, const nq_rows *rows, const nq_lattice *lattice) {
  for (int row = 0; row < NQ_GPU_ROWS; row++) {
    const bool is_real = row < rows->count;
    slab->rows.allowed[row] = is_real ? rows->allowed[row] : 1;
    slab->rows.rising[row] = is_real ? rows->rising[row] : unused_diagonal(lattice);
    slab->rows.falling[row] = is_real ? rows->falling[row] : unused_diagonal(lattice);
  }
  nq_crossing crossings[NQ_DIAGONALS];
  nq_find_crossings(rows, crossings);
  for (int diagonal = 0; diagonal < NQ_DIAGONALS; diagonal++) {
    slab->columns[diagonal] = crossings[diagonal].columns;
    slab->ones[diagonal] = crossings[diagonal].ones;
  }
}

// Finds where a list ends, by binary search. The lists are in order, though the words within each
// list are not.
static long end_of_list(const nq_join *join, long start, uint64_t list) {
  for (long end = join->count; start < end;) {
    const long middle = (start + end) / 2;
    if (join->moving[middle] >> NQ_LIST_SHIFT <= list)
      start = middle + 1;
    else
      end = middle;
  }
  return start;
}

typedef struct {
  uint32_t length, list;
} ranked_list;

static int longest_first(const void *a, const void *b) {
  const ranked_list *first = a, *second = b;
  if (first->length != second->length) return first->length < second->length ? 1 : -1;
  return first->list < second->list ? -1 : 1;
}

void nq_describe_slab(nq_gpu_slab *slab, const nq_join *join, const nq_lattice *lattice,
                      bool is_tallied) {
  describe_rows(slab, join->rows, lattice);
  ranked_list ranking[NQ_SLAB_LISTS];
  uint32_t bucket = 0;
  long start = 0;
  for (uint32_t list = 0; list < NQ_SLAB_LISTS; list++) {
    const long end = is_tallied ? end_of_list(join, start, list) : 0;
    ranking[list] = (ranked_list){(uint32_t)(end - start), list};
    slab->bucket[list] = bucket;
    bucket += NQ_DIVIDE_UP(ranking[list].length, BUCKET_ALIGNMENT) * BUCKET_ALIGNMENT;
    start = end;
  }
  if (is_tallied) qsort(ranking, (size_t)join->lists, sizeof *ranking, longest_first);
  for (int rank = 0; rank < NQ_SLAB_LISTS; rank++) {
    slab->list_at[rank] = (uint8_t)ranking[rank].list;
    slab->rank_of[ranking[rank].list] = (uint8_t)rank;
  }
}
