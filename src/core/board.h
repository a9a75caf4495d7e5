// The questions that engines ask about a board, and its symmetries.
#pragma once

#include "nqueens.h"

#include <stdbool.h>

// True if the size is in range and no mask reaches past the edge.
bool nq_board_is_valid(const nq_board *board);

// True if every square is allowed.
bool nq_board_is_empty(const nq_board *board);

// Places every queen that is forced, because its row or column has one square left. Afterwards a
// row with one square attacks no allowed square, so a search may skip it. Returns false if a row
// or column has run out of squares, which leaves no solution.
bool nq_board_settle(nq_board *board);

// The rows that have more than one square.
uint32_t nq_board_open_rows(const nq_board *board);

// The 8 symmetries of the board are the combinations of these bits, and an `image` is one such
// combination. The transposition is applied last.
enum { NQ_MIRROR = 1, NQ_FLIP = 2, NQ_TRANSPOSE = 4, NQ_IMAGES = 8 };

typedef struct {
  int row, column;
} nq_square;

// The mirror reverses the columns, and the flip the rows.
nq_square nq_square_image(int n, nq_square square, int image);

// True if that symmetry takes the allowed squares to themselves.
bool nq_board_is_own_image(const nq_board *board, int image);
