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
  NQ_MAX_QUEENS = 13, // on one sub-lattice: nq_colour_can_hold rules out more
  NQ_DIAGONALS = 64   // of one colour: the rising ones from bit 0, the falling ones from bit 32
};

typedef struct {
  int n, row_parity, column_parity;
  uint16_t open_rows, open_columns; // those that no placed queen takes
  int placed;
  uint16_t allowed[NQ_MAX_WIDTH];
} nq_lattice;

// The rows of a sub-lattice that get a queen.
typedef struct {
  int count, width;
  uint16_t allowed[NQ_MAX_QUEENS];
  uint8_t rising[NQ_MAX_QUEENS], falling[NQ_MAX_QUEENS]; // the diagonals through column 0
} nq_rows;

// The board must have been through nq_board_settle, which places its forced queens.
nq_lattice nq_lattice_of(const nq_board *board, int row_parity, int column_parity);

// The lines that this sub-lattice takes when the first colour takes the given set.
uint16_t nq_own_rows(const nq_lattice *lattice, uint16_t row_set);
uint16_t nq_own_columns(const nq_lattice *lattice, uint16_t column_set);

// The rows of nq_own_rows, written out.
nq_rows nq_rows_of(const nq_lattice *lattice, uint16_t row_set);

// The number of allowed squares on each diagonal.
void nq_diagonal_lengths(const nq_lattice *lattice, uint8_t lengths[NQ_DIAGONALS]);

static inline uint64_t nq_diagonals_through(const nq_rows *rows, int row, int column) {
  return (UINT64_C(1) << rows->rising[row] | UINT64_C(1) << rows->falling[row]) << column;
}

// False only if that many queens cannot stand on one colour of an n x n board.
bool nq_colour_can_hold(int n, int queens);
