// The solutions through each square, against the solutions themselves.
#include "support/support.h"

#include "backtrack/in_order.h"
#include "core/board.h"
#include "support/saving.h"

#include <stdatomic.h>
#include <string.h>

// ---- Every square's count passes through here ----

static int counts_made, wrong_count = -1;

extern __typeof__(nq_count) __real_nq_count;

nq_status __wrap_nq_count(const nq_board *board, const nq_options *options, nq_result *result) {
  const nq_status status = __real_nq_count(board, options, result);
  if (counts_made++ == wrong_count) result->count.low++;
  return status;
}

// ---- And so does every listing ----

static int solutions_listed, lost_solution = -1;
static nq_visitor *real_visit;

static int visit_unless_lost(const int *columns, void *context) {
  return solutions_listed++ != lost_solution && real_visit(columns, context);
}

extern __typeof__(nq_list_solutions) __real_nq_list_solutions;

nq_status __wrap_nq_list_solutions(const nq_board *board, nq_kernel kernel,
                                   const nq_options *options, nq_visitor *visit, void *context) {
  real_visit = visit;
  return __real_nq_list_solutions(board, kernel, options, visit_unless_lost, context);
}

// ---- Right answers ----

typedef struct {
  int n;
  uint64_t solutions, through[NQ_MAX_N][NQ_MAX_N];
} tally;

static int add_solution(const int *columns, void *context) {
  tally *tally = context;
  for (int row = 0; row < tally->n; row++) tally->through[row][columns[row]]++;
  tally->solutions++;
  return 0;
}

static uint64_t assert_engine_matches_listing(const char *engine, const nq_board *board,
                                              int wanted_row) {
  tally expected = {.n = board->n};
  assert_int_equal(nq_list(board, NULL, add_solution, &expected), NQ_OK);
  nq_table table = NQ_TABLE_INIT;
  const nq_options options = options_for(engine, NQ_PORTABLE, 1);
  assert_int_equal(nq_count_table(board, wanted_row, &options, &table), NQ_OK);
  assert_int_equal(table.total.low, expected.solutions);
  assert_int_equal(table.check, nq_board_is_empty(board) ? NQ_CHECK_MATCH : NQ_CHECK_UNKNOWN);
  for (int row = 0; row < NQ_MAX_N; row++)
    for (int column = 0; column < NQ_MAX_N; column++) {
      const bool is_wanted = wanted_row == NQ_ALL_ROWS || row == wanted_row;
      assert_int_equal(table.through[row][column].low,
                       is_wanted ? expected.through[row][column] : 0);
    }
  return expected.solutions;
}

// With an engine named, every square is counted. Returns the number of solutions.
static uint64_t assert_matches_listing(const nq_board *board, int wanted_row) {
  assert_engine_matches_listing("tight", board, wanted_row);
  return assert_engine_matches_listing(NULL, board, wanted_row);
}

static void empty_boards_match_their_solutions(void **state) {
  for (int n = 1; n <= 10; n++) {
    const nq_board board = empty_board(n);
    for (int row = NQ_ALL_ROWS; row < n; row++) assert_matches_listing(&board, row);
  }
}

static void block_with_images(nq_board *board, nq_square square, int image) {
  for (int turns = 0; turns < 4; turns++, square = nq_square_image(board->n, square, image))
    nq_board_block(board, square.row, square.column);
}

static void boards_of_every_symmetry_match_their_solutions(void **state) {
  uint64_t random = 1, solutions = 0;
  for (int n = 7; n <= 10; n++)
    for (int image = 0; image < NQ_IMAGES; image++) {
      nq_board board = empty_board(n);
      for (int blocks = 0; blocks < 3; blocks++) {
        const int at = (int)nq_random_below(&random, (uint64_t)n * (uint64_t)n);
        block_with_images(&board, (nq_square){at / n, at % n}, image);
      }
      assert_true(nq_board_is_own_image(&board, image));
      solutions += assert_matches_listing(&board, NQ_ALL_ROWS);
      assert_matches_listing(&board, (int)nq_random_below(&random, (uint64_t)n));
    }
  assert_true(solutions > 1000);
}

static void large_boards_with_queens_match_their_solutions(void **state) {
  uint64_t random = 2;
  for (int n = 20; n <= NQ_MAX_N; n += 4) {
    const nq_board board = nearly_full_board(n, 11, &random);
    assert_true(assert_matches_listing(&board, NQ_ALL_ROWS) > 0);
  }
}

static void squares_are_counted_only_if_there_are_many_solutions(void **state) {
  for (int n = 8; n <= 13; n += 5) {
    nq_board board = empty_board(n);
    nq_board_block(&board, 0, 1);
    counts_made = 0;
    const uint64_t solutions = assert_engine_matches_listing(NULL, &board, 2);
    assert_int_equal(counts_made, solutions < 100 ? 0 : n);
  }
}

static int squares_counted(nq_board board, int row) {
  nq_table table = NQ_TABLE_INIT;
  const nq_options options = {sizeof options, .engine = "vector"};
  counts_made = 0;
  assert_int_equal(nq_count_table(&board, row, &options, &table), NQ_OK);
  assert_int_equal(table.squares_counted, counts_made);
  return counts_made;
}

static void one_square_is_counted_for_each_orbit(void **state) {
  nq_board board = empty_board(8);
  assert_int_equal(squares_counted(board, NQ_ALL_ROWS), 10);
  assert_int_equal(squares_counted(board, 5), 4);
  assert_int_equal(squares_counted(empty_board(9), NQ_ALL_ROWS), 15);
  nq_board_block(&board, 0, 0); // leaves the transposition
  assert_int_equal(squares_counted(board, NQ_ALL_ROWS), 35);
  nq_board_block(&board, 0, 1);
  assert_int_equal(squares_counted(board, NQ_ALL_ROWS), 62);
}

// ---- Failures ----

static void assert_is_blank(const nq_table *table) {
  static const nq_table blank;
  assert_count_equal(table->total, "0");
  assert_memory_equal(table->through, blank.through, sizeof blank.through);
}

static void any_one_wrong_square_fails_the_check(void **state) {
  nq_board boards[] = {empty_board(7), empty_board(7)};
  nq_board_block(&boards[1], 0, 1);
  for (size_t i = 0; i < NQ_LENGTH(boards); i++)
    for (int wrong = squares_counted(boards[i], NQ_ALL_ROWS) - 1; wrong >= 0; wrong--) {
      notebook notes = {0};
      nq_options options = options_noting(&notes);
      options.engine = "vector";
      nq_table table = NQ_TABLE_INIT;
      counts_made = 0;
      wrong_count = wrong;
      const nq_status status = nq_count_table(&boards[i], NQ_ALL_ROWS, &options, &table);
      wrong_count = -1;
      assert_int_equal(status, NQ_CHECK_FAILED);
      assert_int_equal(notes.last_status, NQ_CHECK_FAILED);
      assert_is_blank(&table);
    }
}

static void any_one_lost_solution_fails_the_check(void **state) {
  nq_board board = empty_board(7);
  nq_board_block(&board, 0, 1);
  nq_table table = NQ_TABLE_INIT;
  solutions_listed = 0;
  assert_int_equal(nq_count_table(&board, 3, NULL, &table), NQ_OK);
  assert_int_equal(solutions_listed, 2 * 33);
  for (lost_solution = solutions_listed - 1; lost_solution >= 0; lost_solution--) {
    notebook notes = {0};
    const nq_options options = options_noting(&notes);
    solutions_listed = 0;
    assert_int_equal(nq_count_table(&board, 3, &options, &table), NQ_CHECK_FAILED);
    assert_int_equal(notes.last_status, NQ_CHECK_FAILED);
    assert_is_blank(&table);
  }
}

static void bad_requests_are_refused(void **state) {
  const nq_board board = empty_board(6);
  nq_table table = NQ_TABLE_INIT;
  assert_int_equal(nq_count_table(&board, 6, NULL, &table), NQ_BAD_ARGUMENT);
  assert_int_equal(nq_count_table(&board, -2, NULL, &table), NQ_BAD_ARGUMENT);
  assert_int_equal(nq_count_table(NULL, 0, NULL, &table), NQ_BAD_ARGUMENT);
  assert_int_equal(nq_count_table(&board, 0, NULL, NULL), NQ_BAD_ARGUMENT);
  assert_int_equal(nq_count_table(&board, 0, NULL, &(nq_table){.size = 8}), NQ_BAD_ARGUMENT);
  const nq_options unique = {sizeof unique, .unique = 1}, unsaved = {sizeof unsaved, .shards = 2};
  assert_int_equal(nq_count_table(&board, 0, &unique, &table), NQ_BAD_ARGUMENT);
  assert_int_equal(nq_count_table(&board, 0, &unsaved, &table), NQ_BAD_ARGUMENT);
}

// ---- Progress, stopping and saving ----

// While this is 1, every reading of the clock takes a second. It is not so throughout, since a
// count that seems slow is also compared with an estimate.
static int tick;

double __wrap_nq_now(void) {
  static _Atomic int seconds;
  return atomic_fetch_add(&seconds, tick);
}

static void follow_progress(const nq_progress *progress, void *context) {
  nq_progress *last = context;
  assert_true(progress->fraction >= last->fraction && progress->seconds >= last->seconds);
  *last = *progress;
}

static int stop_half_way(void *last) { return ((nq_progress *)last)->fraction >= 0.5; }

static void a_stopped_table_is_blank_and_resumes(void **state) {
  const nq_board board = empty_board(8);
  nq_table table = NQ_TABLE_INIT, resumed = NQ_TABLE_INIT;
  nq_options options = {sizeof options,        .threads = 1,
                        .save = "q8",          .progress = follow_progress,
                        .stop = stop_half_way, .context = &(nq_progress){0}};
  tick = 1;
  assert_int_equal(nq_count_table(&board, NQ_ALL_ROWS, &options, &table), NQ_STOPPED);
  tick = 0;
  assert_in_range(table.squares_counted, 4, 5);
  assert_is_blank(&table);

  options = (nq_options){sizeof options, .save = "q8"};
  assert_int_equal(nq_count_table(&board, 7, &options, &table), NQ_OK);
  assert_int_equal(table.threads, 0); // the bottom row has the top row's orbits, which were saved
  assert_int_equal(nq_count_table(&board, NQ_ALL_ROWS, &options, &resumed), NQ_OK);
  assert_int_equal(nq_count_table(&board, NQ_ALL_ROWS, NULL, &table), NQ_OK);
  assert_memory_equal(resumed.through, table.through, sizeof table.through);

  const nq_board other = empty_board(7);
  assert_int_equal(nq_count_table(&other, NQ_ALL_ROWS, &options, &table), NQ_BAD_JOURNAL);
}

static int stop_at_once(void *context) { return 1; }

static void a_stopped_listing_gives_no_table_and_counts_nothing(void **state) {
  const nq_board board = nearly_full_board(20, 10, &(uint64_t){1});
  nq_table table = NQ_TABLE_INIT;
  const nq_options options = {sizeof options, .stop = stop_at_once};
  counts_made = 0;
  assert_int_equal(nq_count_table(&board, NQ_ALL_ROWS, &options, &table), NQ_STOPPED);
  assert_int_equal(counts_made, 0);
  assert_is_blank(&table);
}

static void a_slow_listing_gives_way_to_counting(void **state) {
  const nq_board board = nearly_full_board(20, 10, &(uint64_t){1});
  counts_made = 0;
  tick = 1;
  assert_engine_matches_listing(NULL, &board, NQ_ALL_ROWS);
  tick = 0;
  assert_true(counts_made > 0);
}

static void shards_leave_nothing_to_count(void **state) {
  const nq_board board = empty_board(6);
  nq_table table = NQ_TABLE_INIT;
  nq_options options = {sizeof options, .save = "q6", .shards = 2};
  for (; options.shard < options.shards; options.shard++)
    assert_int_equal(nq_count_table(&board, NQ_ALL_ROWS, &options, &table), NQ_SAVED);
  options.shard = options.shards = 0;
  assert_int_equal(nq_count_table(&board, NQ_ALL_ROWS, &options, &table), NQ_OK);
  assert_count_equal(table.total, "4");
  assert_int_equal(table.threads, 0);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(empty_boards_match_their_solutions),
      cmocka_unit_test(boards_of_every_symmetry_match_their_solutions),
      cmocka_unit_test(large_boards_with_queens_match_their_solutions),
      cmocka_unit_test(one_square_is_counted_for_each_orbit),
      cmocka_unit_test(any_one_wrong_square_fails_the_check),
      cmocka_unit_test(any_one_lost_solution_fails_the_check),
      cmocka_unit_test(squares_are_counted_only_if_there_are_many_solutions),
      cmocka_unit_test(a_stopped_listing_gives_no_table_and_counts_nothing),
      cmocka_unit_test(a_slow_listing_gives_way_to_counting),
      cmocka_unit_test(bad_requests_are_refused),
      test_in_new_folder(a_stopped_table_is_blank_and_resumes),
      test_in_new_folder(shards_leave_nothing_to_count),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
