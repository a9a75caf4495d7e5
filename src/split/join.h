// The join of one colour's two sub-lattices: for every fixed and moving placement that share no
// diagonal, a hit, it adds one to the matrix in the fixed one's row and the moving one's column.
#pragma once

#include "split/blocks.h"
#include "split/matrix.h"
#include "util/bits.h"

enum {
  NQ_COLUMN_SHIFT = 56, // a moving word's top byte is its matrix column, from the slab's first
  NQ_SLAB_COLUMNS = 256,
  NQ_PENDING_LINE = sizeof(nq_plane),            // pending counts are added a cache line at a time
  NQ_MAX_DENSE_RUN = NQ_DIGIT_LIMIT / NQ_BUNDLE, // moving placements in a column at a time
  NQ_SPARE_PER_WORD = 3,                         // sifted lists shrink by about half at each step
  NQ_MAX_TABLES = (NQ_MAX_QUEENS + 1) / 2,
  NQ_TABLE_SIZE = 256 + 5 // a byte's values, skewed so that the tables use different cache sets
};

// A pointer to each, rather than offsets from one, saves the compiler two additions a lookup.
typedef struct {
  nq_plane *table[NQ_MAX_TABLES];
} nq_tables;

typedef enum {
  NQ_DENSE,
  NQ_SPARSE, // for each block, the best of the next three; only tests and benchmarks name those
  NQ_QUEUE,
  NQ_SHORT_TALLY,
  NQ_LONG_TALLY
} nq_method;

// The sparse join's counts for one slab, a byte each, on their way to the matrix: see sparse.h.
typedef struct {
  uint8_t *count;
  long stride;
} nq_pending;

static inline long nq_pending_stride(int columns) {
  return NQ_DIVIDE_UP(NQ_MIN(columns, NQ_SLAB_COLUMNS), NQ_PENDING_LINE) * (long)NQ_PENDING_LINE;
}

typedef struct {
  nq_worker *worker; // its work counts the meetings of a moving placement and a block
  nq_method method;
  const nq_blocks *fixed;
  nq_matrix *matrix;

  // A slab of moving placements, as NQ_AS_COLUMNS, in the order of their matrix columns.
  const nq_rows *rows;
  const uint64_t *moving;
  long count;
  int first_column, columns;

  uint64_t *spare;
  long spare_words;
  nq_tables tables;
  nq_pending pending;
} nq_join;

typedef void nq_join_kernel(const nq_join *join);
NQ_DECLARE_KERNELS(nq_join_kernel, nq_join_dense);
NQ_DECLARE_KERNELS(nq_join_kernel, nq_join_sparse);
