#include "api/table_squares.h"

#include "api/count_board.h"
#include "core/board.h"
#include "core/note.h"
#include "util/bits.h"

// The first square of the orbit, in reading order. It is the same whichever rows are asked for, so
// the table of one row and the whole table can use each other's saved counts.
static nq_square first_of_orbit(int n, unsigned symmetries, nq_square square) {
  nq_square first = square;
  for (int image = 1; image < NQ_IMAGES; image++) {
    if (!(symmetries >> image & 1)) continue;
    const nq_square other = nq_square_image(n, square, image);
    if (other.row < first.row || (other.row == first.row && other.column < first.column))
      first = other;
  }
  return first;
}

static nq_status check_request(const nq_board *board, int row, const nq_options *options) {
  if (options->unique)
    return nq_note(options, NQ_BAD_ARGUMENT,
                   "a table is of all the solutions, not the unique ones");
  const nq_status status = nq_check_board(board, options);
  if (status != NQ_OK || row == NQ_ALL_ROWS || (row >= 0 && row < board->n)) return status;
  return nq_note(options, NQ_BAD_ARGUMENT, "there is no row %d; the rows are 0 to %d", row,
                 board->n - 1);
}

nq_status nq_choose_squares(const nq_board *board, int row, const nq_options *options,
                            nq_table_squares *squares) {
  const nq_status status = check_request(board, row, options);
  if (status != NQ_OK) return status;
  *squares = (nq_table_squares){.first_row = row == NQ_ALL_ROWS ? 0 : row,
                                .end_row = row == NQ_ALL_ROWS ? board->n : row + 1};
  for (int image = 0; image < NQ_IMAGES; image++)
    squares->symmetries |= (unsigned)nq_board_is_own_image(board, image) << image;
  for (int r = squares->first_row; r < squares->end_row; r++)
    for (uint32_t open = board->allowed[r]; open; open &= open - 1) {
      const nq_square first =
          first_of_orbit(board->n, squares->symmetries, (nq_square){r, nq_lowest(open)});
      squares->to_count[first.row] |= UINT32_C(1) << first.column;
    }
  for (int r = 0; r < board->n; r++) squares->count += nq_popcount(squares->to_count[r]);
  return NQ_OK;
}
