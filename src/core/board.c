#include "core/board.h"

#include "util/bits.h"

#include <stdlib.h>

static bool is_size(int n) { return n >= 1 && n <= NQ_MAX_N; }

static bool has_square(const nq_board *board, int row, int column) {
  return board && is_size(board->n) && row >= 0 && row < board->n && column >= 0 &&
         column < board->n;
}

nq_status nq_board_init(nq_board *board, int n) {
  if (!board || !is_size(n)) return NQ_BAD_ARGUMENT;
  *board = (nq_board){.n = n};
  for (int row = 0; row < n; row++) board->allowed[row] = nq_low_bits(n);
  return NQ_OK;
}

nq_status nq_board_place(nq_board *board, int row, int column) {
  if (!has_square(board, row, column)) return NQ_BAD_ARGUMENT;
  const uint32_t queen = UINT32_C(1) << column;
  for (int other = 0; other < board->n; other++) {
    const int distance = abs(other - row);
    board->allowed[other] &= distance ? ~(queen | queen << distance | queen >> distance) : queen;
  }
  return NQ_OK;
}

nq_status nq_board_block(nq_board *board, int row, int column) {
  if (!has_square(board, row, column)) return NQ_BAD_ARGUMENT;
  board->allowed[row] &= ~(UINT32_C(1) << column);
  return NQ_OK;
}

bool nq_board_is_valid(const nq_board *board) {
  if (!board || !is_size(board->n)) return false;
  for (int row = 0; row < board->n; row++)
    if (board->allowed[row] & ~nq_low_bits(board->n)) return false;
  return true;
}

bool nq_board_is_empty(const nq_board *board) {
  for (int row = 0; row < board->n; row++)
    if (board->allowed[row] != nq_low_bits(board->n)) return false;
  return true;
}

uint32_t nq_board_open_rows(const nq_board *board) {
  uint32_t open = 0;
  for (int row = 0; row < board->n; row++)
    if (board->allowed[row] & (board->allowed[row] - 1)) open |= UINT32_C(1) << row;
  return open;
}

bool nq_board_settle(nq_board *board) {
  uint32_t placed = 0;
  for (;;) {
    uint32_t in_one_row = 0, in_two_rows = 0;
    for (int row = 0; row < board->n; row++) {
      if (!board->allowed[row]) return false;
      in_two_rows |= in_one_row & board->allowed[row];
      in_one_row |= board->allowed[row];
    }
    if (in_one_row != nq_low_bits(board->n)) return false;

    const uint32_t placed_before = placed;
    for (int row = 0; row < board->n; row++) {
      const uint32_t squares = board->allowed[row];
      const uint32_t forced = squares & (squares - 1) ? squares & ~in_two_rows : squares;
      if (!forced || placed >> row & 1) continue;
      nq_board_place(board, row, nq_lowest(forced));
      placed |= UINT32_C(1) << row;
    }
    if (placed == placed_before) return true;
  }
}

nq_square nq_square_image(int n, nq_square square, int image) {
  if (image & NQ_MIRROR) square.column = n - 1 - square.column;
  if (image & NQ_FLIP) square.row = n - 1 - square.row;
  return image & NQ_TRANSPOSE ? (nq_square){square.column, square.row} : square;
}

bool nq_board_is_own_image(const nq_board *board, int image) {
  for (int row = 0; row < board->n; row++)
    for (uint32_t squares = board->allowed[row]; squares; squares &= squares - 1) {
      const nq_square to = nq_square_image(board->n, (nq_square){row, nq_lowest(squares)}, image);
      if (!(board->allowed[to.row] >> to.column & 1)) return false;
    }
  return true;
}
