// The four sub-lattices of a board, by the parity of row and column. Each is a board of half the
// width. EE and OO make up the first colour and share its diagonals; EO and OE make up the second.
//
// A set of rows or columns of one parity is a 16-bit mask, whose bit i is the i-th line of that
// parity. It always names the lines that the first colour takes. The second takes the rest.
#pragma once

#include "nqueens.h"

#include <stdbool.h>

enum {
  NQ_EVEN = 0,
  NQ_ODD = 1,
  NQ_MAX_WIDTH = NQ_MAX_N / 2,
  NQ_MAX_QUEENS = 13 // on one sub-lattice: nq_colour_can_hold rules out more
};

typedef struct {
  int n, row_parity, column_parity;
  uint16_t open_rows, open_columns; // those that no placed queen takes
  int placed;
  uint16_t allowed[NQ_MAX_WIDTH];
} nq_lattice;

// The board must have been through nq_board_settle, which places its forced queens.
nq_lattice nq_lattice_of(const nq_board *board, int row_parity, int column_parity);

// False only if that many queens cannot stand on one colour of an n x n board.
bool nq_colour_can_hold(int n, int queens);
