#include "split/placements/rows.h"

#include "util/bits.h"

#include <assert.h>
#include <string.h>

static uint16_t own_lines(const nq_lattice *lattice, uint16_t set, uint16_t open) {
  return lattice->row_parity == lattice->column_parity ? set : open & ~set;
}

static int rising_from(const nq_lattice *lattice, int row) {
  return row + (lattice->row_parity + lattice->column_parity) / 2;
}

static int falling_from(const nq_lattice *lattice, int row) {
  return 32 + (lattice->column_parity - lattice->row_parity + lattice->n - 1) / 2 - row;
}

uint16_t nq_own_rows(const nq_lattice *lattice, uint16_t row_set) {
  return own_lines(lattice, row_set, lattice->open_rows);
}

nq_rows nq_rows_of(const nq_lattice *lattice, uint16_t row_set) {
  nq_rows rows = {.width = (lattice->n + 1 - lattice->column_parity) / 2};
  for (unsigned own = nq_own_rows(lattice, row_set); own; own &= own - 1) {
    assert(rows.count < NQ_MAX_QUEENS);
    const int row = nq_lowest(own);
    rows.allowed[rows.count] = lattice->allowed[row];
    rows.rising[rows.count] = (uint8_t)rising_from(lattice, row);
    rows.falling[rows.count++] = (uint8_t)falling_from(lattice, row);
  }
  return rows;
}

uint16_t nq_own_columns(const nq_lattice *lattice, uint16_t column_set) {
  return own_lines(lattice, column_set, lattice->open_columns);
}

void nq_diagonal_lengths(const nq_lattice *lattice, uint8_t lengths[NQ_DIAGONALS]) {
  memset(lengths, 0, NQ_DIAGONALS);
  for (int row = 0; row < NQ_MAX_WIDTH; row++)
    for (unsigned squares = lattice->allowed[row]; squares; squares &= squares - 1) {
      lengths[rising_from(lattice, row) + nq_lowest(squares)]++;
      lengths[falling_from(lattice, row) + nq_lowest(squares)]++;
    }
}

void nq_find_crossings(const nq_rows *rows, nq_crossing crossings[NQ_DIAGONALS]) {
  memset(crossings, 0, NQ_DIAGONALS * sizeof *crossings);
  for (int row = 0; row < rows->count; row++)
    for (int column = 0; column < rows->width; column++) {
      const int through[] = {rows->rising[row] + column, rows->falling[row] + column};
      for (int i = 0; i < 2; i++) {
        crossings[through[i]].columns |= (uint64_t)column << 4 * row;
        crossings[through[i]].ones |= UINT64_C(1) << 4 * row;
      }
    }
}
