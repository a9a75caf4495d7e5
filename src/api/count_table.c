// nq_count_table: the solutions through each square. A symmetry of the board takes the solutions
// through a square to those through its image, so one square is counted for each orbit.
#include "api/count_board.h"
#include "api/structs.h"
#include "core/board.h"
#include "core/note.h"
#include "core/run/relay.h"
#include "core/system/clock.h"
#include "core/total.h"
#include "util/bits.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
  nq_board board;
  unsigned symmetries;         // a bit for each image that is the board itself
  int first_row, end_row;      // of the rows that were asked for
  uint32_t to_count[NQ_MAX_N]; // the squares that stand for theirs
  nq_table table;
} tabulation;

// ---- Orbits ----

// The first of the square's orbit in reading order. It is the same whichever rows are asked for,
// so a row and the whole table can share what they save.
static nq_square first_of_orbit(const tabulation *work, nq_square square) {
  nq_square first = square;
  for (int image = 1; image < NQ_IMAGES; image++) {
    if (!(work->symmetries >> image & 1)) continue;
    const nq_square other = nq_square_image(work->board.n, square, image);
    if (other.row < first.row || (other.row == first.row && other.column < first.column))
      first = other;
  }
  return first;
}

// Returns how many squares there are to count.
static int choose_squares(tabulation *work) {
  for (int image = 0; image < NQ_IMAGES; image++)
    work->symmetries |= (unsigned)nq_board_is_own_image(&work->board, image) << image;
  for (int row = work->first_row; row < work->end_row; row++)
    for (uint32_t open = work->board.allowed[row]; open; open &= open - 1) {
      const nq_square first = first_of_orbit(work, (nq_square){row, nq_lowest(open)});
      work->to_count[first.row] |= UINT32_C(1) << first.column;
    }
  int squares = 0;
  for (int row = 0; row < work->board.n; row++) squares += nq_popcount(work->to_count[row]);
  return squares;
}

static void fill_orbit(tabulation *work, nq_square square, nq_uint128 count) {
  for (int image = 0; image < NQ_IMAGES; image++) {
    const nq_square other = nq_square_image(work->board.n, square, image);
    if (work->symmetries >> image & 1 && other.row >= work->first_row && other.row < work->end_row)
      work->table.through[other.row][other.column] = count;
  }
}

// ---- Counting ----

static nq_status count_square(tabulation *work, nq_square square, nq_options options) {
  char folder[PATH_MAX + NAME_MAX];
  if (options.save && *options.save) {
    snprintf(folder, sizeof folder, "%s/row-%d-column-%d", options.save, square.row, square.column);
    options.save = folder;
  }
  nq_board board = work->board;
  nq_board_place(&board, square.row, square.column);
  nq_result result = NQ_RESULT_INIT;
  const nq_status status = nq_count(&board, &options, &result);
  work->table.threads = NQ_MAX(work->table.threads, result.threads);
  work->table.memory_bytes = NQ_MAX(work->table.memory_bytes, result.memory_bytes);
  fill_orbit(work, square, result.count);
  return status;
}

static nq_status count_squares(tabulation *work, const nq_options *options) {
  nq_relay relay = {options, nq_now(), .runs = choose_squares(work)};
  const nq_options relayed = nq_relayed_options(&relay);
  const nq_status success = options->shards || options->prepare ? NQ_SAVED : NQ_OK;
  nq_status status = success;
  for (int row = 0; row < work->board.n; row++)
    for (uint32_t left = work->to_count[row]; left && status == success; left &= left - 1) {
      status = count_square(work, (nq_square){row, nq_lowest(left)}, relayed);
      if (status == success) nq_relay_finish_run(&relay);
    }
  work->table.squares_counted = relay.runs_done;
  work->table.seconds = nq_now() - relay.began;
  return status;
}

// ---- Checks ----

static nq_u128 sum_of_line(const tabulation *work, int line, bool is_column) {
  nq_u128 sum = 0;
  for (int i = 0; i < work->board.n; i++)
    sum += nq_from_words(is_column ? work->table.through[i][line] : work->table.through[line][i]);
  return sum;
}

// Each solution has one queen in every row and every column.
static nq_status check_lines(const tabulation *work, nq_u128 total, const nq_options *options) {
  for (int is_column = 0; is_column < 2; is_column++)
    for (int line = 0; line < work->board.n; line++) {
      const nq_u128 sum = sum_of_line(work, line, is_column);
      if (sum == total) continue;
      return nq_note(options, NQ_CHECK_FAILED,
                     "CHECK FAILED: N=%d: the top row adds up to %s, but %s %d from the %s to %s",
                     work->board.n, NQ_DECIMAL(total), is_column ? "column" : "row", line + 1,
                     is_column ? "left" : "top", NQ_DECIMAL(sum));
    }
  return NQ_OK;
}

static nq_status check_table(tabulation *work, const nq_options *options) {
  const nq_u128 total = sum_of_line(work, work->first_row, false);
  const nq_scheme whole = {.board = work->board, .denominator = 1};
  nq_result result = NQ_RESULT_INIT;
  const nq_status status = nq_check_total(&whole, total, options, &result);
  work->table.total = result.count;
  work->table.check = result.check;
  work->table.source = result.source;
  const bool has_every_row = work->end_row - work->first_row == work->board.n;
  return status == NQ_OK && has_every_row ? check_lines(work, total, options) : status;
}

// ---- The call ----

static nq_status check_request(const nq_board *board, int row, const nq_options *options) {
  if (options->unique)
    return nq_note(options, NQ_BAD_ARGUMENT,
                   "a table is of all the solutions, not the unique ones");
  const nq_status status = nq_check_board(board, options);
  if (status != NQ_OK || row == NQ_ALL_ROWS || (row >= 0 && row < board->n)) return status;
  return nq_note(options, NQ_BAD_ARGUMENT, "there is no row %d; the rows are 0 to %d", row,
                 board->n - 1);
}

static nq_status tabulate(tabulation *work, const nq_board *board, int row,
                          const nq_options *options) {
  nq_status status = check_request(board, row, options);
  if (status != NQ_OK) return status;
  work->board = *board;
  work->first_row = row == NQ_ALL_ROWS ? 0 : row;
  work->end_row = row == NQ_ALL_ROWS ? board->n : row + 1;
  status = count_squares(work, options);
  if (status == NQ_OK) status = check_table(work, options);
  if (status == NQ_OK) return NQ_OK;
  work->table.total = nq_to_words(0);
  memset(work->table.through, 0, sizeof work->table.through);
  return status;
}

nq_status nq_count_table(const nq_board *board, int row, const nq_options *options,
                         nq_table *table) {
  if (!NQ_REACHES(table, through)) return NQ_BAD_ARGUMENT;
  tabulation *work = calloc(1, sizeof *work); // too large for a small thread's stack
  if (!work) return NQ_OUT_OF_MEMORY;
  nq_options imported;
  nq_status status = nq_options_import(&imported, options);
  if (status == NQ_OK) status = tabulate(work, board, row, &imported);
  nq_export(table, &work->table, sizeof work->table);
  free(work);
  return status;
}
