// nq_count_table: the solutions through each square.
#include "api/count_board.h"
#include "api/engines.h"
#include "api/structs.h"
#include "api/table_by_listing.h"
#include "api/table_squares.h"
#include "core/board.h"
#include "core/note.h"
#include "core/run/relay.h"
#include "core/system/clock.h"
#include "core/total.h"
#include "journal/saved_table.h"
#include "util/bits.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

typedef struct {
  nq_board board;
  nq_table_squares squares;
  nq_table table;
  double began;
  int counted_two_ways; // of the squares
} tabulation;

// ---- Counting ----

static void fill_orbit(tabulation *work, nq_square square, nq_uint128 count) {
  for (int image = 0; image < NQ_IMAGES; image++) {
    const nq_square other = nq_square_image(work->board.n, square, image);
    if (work->squares.symmetries >> image & 1 && other.row >= work->squares.first_row &&
        other.row < work->squares.end_row)
      work->table.through[other.row][other.column] = count;
  }
}

static nq_status count_square(tabulation *work, nq_square square, const nq_options *options) {
  nq_board board = work->board;
  nq_board_place(&board, square.row, square.column);
  nq_result result = NQ_RESULT_INIT;
  const nq_status status = nq_count(&board, options, &result);
  work->table.threads = NQ_MAX(work->table.threads, result.threads);
  work->table.memory_bytes = NQ_MAX(work->table.memory_bytes, result.memory_bytes);
  work->table.gpu_seconds += result.gpu_seconds;
  if (*result.gpu) memcpy(work->table.gpu, result.gpu, sizeof result.gpu);
  work->counted_two_ways += result.is_counted_two_ways;
  fill_orbit(work, square, result.count);
  if (status != NQ_CHECK_FAILED) return status;
  return nq_note(options, status, "that was the count of the square in row %d, column %d, from 0",
                 square.row, square.column);
}

// When a square has no folder yet, the folders of all the squares are made. They are not made at
// the start, so that a folder that holds another board's table is refused before anything is added.
static nq_status count_saved_square(tabulation *work, nq_square square, const nq_options *options) {
  char *const folder = nq_square_folder(options->save, square);
  if (!folder) return NQ_OUT_OF_MEMORY;
  nq_options of_square = *options;
  of_square.save = folder;
  nq_status status =
      access(folder, F_OK) == 0 ? NQ_OK : nq_make_square_folders(work->squares.to_count, options);
  if (status == NQ_OK) status = count_square(work, square, &of_square);
  free(folder);
  return status;
}

static nq_status count_squares(tabulation *work, const nq_options *options) {
  nq_relay relay = {options, work->began, .runs = work->squares.count};
  const nq_options relayed = nq_relayed_options(&relay);
  const nq_status success = options->shards || options->prepare ? NQ_SAVED : NQ_OK;
  nq_status status = success;
  for (int row = 0; row < work->board.n; row++)
    for (uint32_t left = work->squares.to_count[row]; left && status == success; left &= left - 1) {
      const nq_square square = {row, nq_lowest(left)};
      status = options->save ? count_saved_square(work, square, &relayed)
                             : count_square(work, square, &relayed);
      relay.gpu_seconds = work->table.gpu_seconds;
      if (status == success) nq_relay_finish_run(&relay);
    }
  work->table.squares_counted = relay.runs_done;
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

static nq_status check_total(tabulation *work, const nq_options *options, nq_result *result) {
  const nq_scheme whole = {.board = work->board, .denominator = 1};
  const nq_status status =
      nq_check_total(&whole, sum_of_line(work, work->squares.first_row, false), options, result);
  work->table.total = result->count;
  work->table.check = result->check;
  work->table.source = result->source;
  return status;
}

static nq_status check_counted_table(tabulation *work, const nq_options *options) {
  nq_result result = NQ_RESULT_INIT;
  nq_status status = check_total(work, options, &result);
  const bool has_every_row = work->squares.end_row - work->squares.first_row == work->board.n;
  if (status == NQ_OK && has_every_row)
    status = check_lines(work, nq_from_words(result.count), options);
  result.board = work->board;
  result.is_counted_two_ways = work->counted_two_ways == work->squares.count;
  // A square takes about as long to count as the whole board, which gives the table's cost.
  if (status == NQ_OK && result.check == NQ_CHECK_UNKNOWN)
    status = nq_check_if_unknown(nq_choose_engine(&work->board).seconds * work->squares.count,
                                 options, &result);
  work->table.estimate_check = result.estimate_check;
  return status;
}

// ---- The call ----

static nq_status fill_and_check(tabulation *work, const nq_options *options) {
  const nq_table_squares *squares = &work->squares;
  nq_status status = NQ_INCOMPLETE;
  if (nq_may_list_for_table(&work->board, options))
    status = nq_list_for_table(&work->board, squares->first_row, squares->end_row, options,
                               &work->table);
  const bool is_listed = status != NQ_INCOMPLETE;
  if (!is_listed) status = count_squares(work, options);
  work->table.seconds = nq_now() - work->began;
  if (status != NQ_OK) return status;
  if (!is_listed) return check_counted_table(work, options);
  work->table.squares_counted = squares->count;
  return check_total(work, options, &(nq_result)NQ_RESULT_INIT);
}

static nq_status tabulate(tabulation *work, const nq_board *board, int row,
                          const nq_options *options) {
  nq_status status = nq_choose_squares(board, row, options, &work->squares);
  if (status != NQ_OK) return status;
  work->board = *board;
  work->began = nq_now();
  status = fill_and_check(work, options);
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
