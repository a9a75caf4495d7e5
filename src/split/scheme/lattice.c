#include "split/scheme/lattice.h"

#include "util/bits.h"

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

// Let S be the sum of the squared distances of some numbers from their mean. For q queens on one
// colour, the values of row + column differ by at least 2, so their S is at least q(q^2 - 1)/3. The
// same holds for row - column. Those two values of S add up to 2 S(rows) + 2 S(columns). Neither
// S(rows) nor S(columns) can exceed `widest`, the sum of the squared distances of the q outermost
// lines from the centre.
bool nq_colour_can_hold(int n, int queens) {
  int widest = 0; // in quarters
  for (int i = 0; i < queens; i++) {
    const int twice_distance = n - 1 - i / 2 * 2;
    widest += twice_distance * twice_distance;
  }
  return 3 * widest >= 2 * queens * (queens * queens - 1);
}
