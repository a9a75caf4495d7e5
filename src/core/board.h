// What engines ask of a board.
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
