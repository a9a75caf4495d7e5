// The lines and diagonals of a sub-lattice, as the lister and the join number them.
#pragma once

#include "split/scheme/lattice.h"

// The diagonals of one colour are numbered so that a set of them fits one word. The rising
// diagonals start at bit 0, and the falling ones at bit 32.
enum { NQ_DIAGONALS = 64 };

// The rows of a sub-lattice that get a queen.
typedef struct {
  int count, width;
  uint16_t allowed[NQ_MAX_QUEENS];
  uint8_t rising[NQ_MAX_QUEENS], falling[NQ_MAX_QUEENS]; // the diagonals through column 0
} nq_rows;

// The lines that this sub-lattice takes when the first colour takes the given set.
uint16_t nq_own_rows(const nq_lattice *lattice, uint16_t row_set);
uint16_t nq_own_columns(const nq_lattice *lattice, uint16_t column_set);

// The rows of nq_own_rows, written out.
nq_rows nq_rows_of(const nq_lattice *lattice, uint16_t row_set);

// The number of allowed squares on each diagonal.
void nq_diagonal_lengths(const nq_lattice *lattice, uint8_t lengths[NQ_DIAGONALS]);

// A diagonal, in a form that can be compared with a word that is NQ_AS_COLUMNS. For each row that
// the diagonal crosses, that row's nibble is 1 in `ones`, and is the column of the crossing in
// `columns`.
typedef struct {
  uint64_t columns, ones;
} nq_crossing;

void nq_find_crossings(const nq_rows *rows, nq_crossing crossings[NQ_DIAGONALS]);

static inline uint64_t nq_diagonals_through(const nq_rows *rows, int row, int column) {
  return (UINT64_C(1) << rows->rising[row] | UINT64_C(1) << rows->falling[row]) << column;
}
