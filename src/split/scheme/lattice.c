#include "split/scheme/lattice.h"

#include "util/bits.h"

#include <assert.h>
#include <string.h>

static int width_of(int n, int parity) { return (n + 1 - parity) / 2; }

static uint16_t columns_of_parity(uint32_t squares, int parity) {
  uint16_t columns = 0;
  for (int i = 0; i < NQ_MAX_WIDTH; i++) columns |= (squares >> (2 * i + parity) & 1) << i;
  return columns;
}

nq_lattice nq_lattice_of(const nq_board *board, int row_parity, int column_parity) {
  nq_lattice lattice = {.n = board->n, .row_parity = row_parity, .column_parity = column_parity};
  for (int row = 0; row < board->n; row++) {
    const bool open = nq_popcount(board->allowed[row]) > 1;
    const uint16_t squares = columns_of_parity(board->allowed[row], column_parity);
    if (open) lattice.open_columns |= squares;
    if (row % 2 != row_parity) continue;
    if (open) {
      lattice.open_rows |= 1U << row / 2;
      lattice.allowed[row / 2] = squares;
    } else {
      lattice.placed += squares != 0;
    }
  }
  return lattice;
}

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
  nq_rows rows = {.width = width_of(lattice->n, lattice->column_parity)};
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

// Let S be a sum of squared distances from the mean. On one colour the q values of row + column
// differ by at least 2, so their S is at least q(q^2 - 1)/3, and so is that of row - column. The
// two add up to 2 S(rows) + 2 S(columns). Neither of those exceeds the squared distances of the q
// outermost lines from the centre.
bool nq_colour_can_hold(int n, int queens) {
  int widest = 0; // in quarters
  for (int i = 0; i < queens; i++) {
    const int twice_distance = n - 1 - i / 2 * 2;
    widest += twice_distance * twice_distance;
  }
  return 3 * widest >= 2 * queens * (queens * queens - 1);
}
