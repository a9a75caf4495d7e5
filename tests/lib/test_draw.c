// What nq_list_random promises besides being uniform: the same draws on any setup, failed checks,
// stops and refusals.
#include "draw/subtotals.h"
#include "draw/ways.h"
#include "support/saving.h"
#include "support/split_rig.h"
#include "support/support.h"

#include <stdlib.h>
#include <string.h>

// ---- Faults ----

static enum { NO_FAULT, WRONG_TASK, WRONG_SUBTOTAL, WRONG_CELL, NO_MEMORY } fault;
static int allocations_left;

extern __typeof__(nq_add_up_by_rows) __real_nq_add_up_by_rows;
extern __typeof__(nq_add_up_by_columns) __real_nq_add_up_by_columns;
extern __typeof__(nq_deal_to_ways) __real_nq_deal_to_ways;
extern __typeof__(calloc) __real_calloc;

void __wrap_nq_add_up_by_rows(nq_worker *worker, uint64_t task, nq_u128 subtotals[]) {
  __real_nq_add_up_by_rows(worker, task, subtotals);
  *subtotals += fault == WRONG_TASK;
}

void __wrap_nq_add_up_by_columns(nq_worker *worker, const nq_slice *slice, int parity,
                                 nq_u128 subtotals[]) {
  __real_nq_add_up_by_columns(worker, slice, parity, subtotals);
  subtotals[slice->tile.columns[parity].count - 1] += fault == WRONG_SUBTOTAL;
}

nq_u128 __wrap_nq_deal_to_ways(nq_worker *worker, const nq_board *board, uint32_t rows,
                               nq_u128 share, nq_tickets tickets) {
  return __real_nq_deal_to_ways(worker, board, rows, share, tickets) + (fault == WRONG_CELL);
}

void *__wrap_calloc(size_t count, size_t size) {
  return fault == NO_MEMORY && allocations_left-- == 0 ? NULL : __real_calloc(count, size);
}

static int remove_fault(void **state) {
  fault = NO_FAULT;
  return 0;
}

// ---- Draws ----

enum { MOST_DRAWS = 200 };

typedef struct {
  nq_board board;
  int count, wanted; // the visitor asks to stop once it has as many as are wanted
  int columns[MOST_DRAWS][NQ_MAX_N];
  nq_status status;
  nq_result result;
} sample;

static int keep_solution(const int *columns, void *context) {
  sample *sample = context;
  nq_board board = sample->board;
  for (int row = 0; row < board.n; row++) {
    assert_true(board.allowed[row] >> columns[row] & 1);
    nq_board_place(&board, row, columns[row]);
  }
  assert_true(sample->count < MOST_DRAWS);
  memcpy(sample->columns[sample->count++], columns, (size_t)board.n * sizeof *columns);
  return sample->count == sample->wanted;
}

static sample draw(nq_board board, uint64_t draws, nq_options options) {
  static const uint64_t seed = 7;
  sample sample = {board, .result = NQ_RESULT_INIT};
  options.size = sizeof options;
  if (!options.seed) options.seed = &seed;
  if (!options.threads) options.threads = 1;
  sample.status = nq_list_random(&board, draws, &options, keep_solution, &sample, &sample.result);
  return sample;
}

static void assert_draws_begin(const sample *expected, int draws, nq_options options) {
  const sample other = draw(expected->board, (uint64_t)draws, options);
  assert_int_equal(other.status, NQ_OK);
  assert_int_equal(other.count, draws);
  assert_memory_equal(other.columns, expected->columns, (size_t)draws * sizeof *other.columns);
}

static void a_seed_gives_the_same_draws_with_any_threads_kernel_or_number(void **state) {
  uint64_t random = 1;
  const nq_board boards[] = {empty_board(13), empty_board(14), blocked_board(13, 10, &random)};
  for (size_t i = 0; i < NQ_LENGTH(boards); i++) {
    const sample first = draw(boards[i], MOST_DRAWS, (nq_options){0});
    FOR_EACH_KERNEL(kernel)
    assert_draws_begin(&first, MOST_DRAWS, options_for(NULL, kernel, 3));
    assert_draws_begin(&first, 5, (nq_options){0});
    const sample other = draw(boards[i], 5, (nq_options){.seed = &(uint64_t){8}});
    assert_memory_not_equal(other.columns, first.columns, 5 * sizeof *other.columns);
  }
}

static int windows_last_counted(rig *rig) { return nq_stock_of(&rig->worker, NULL)->windows.count; }

// On a board that is quick to count, even the least memory holds a whole task in one window.
static void subtotals_are_the_same_in_many_windows_as_in_one(void **state) {
  enum { MOST_SETS = 462 };
  const nq_board board = empty_board(22);
  static nq_u128 by_rows[2][NQ_MAX_TASK_SETS * NQ_MAX_TASK_SETS], by_columns[2][2][MOST_SETS];
  for (int is_cut = 0; is_cut < 2; is_cut++) {
    rig rig;
    open_rig(&rig, &board, fastest_kernel(), is_cut ? NQ_LEAST_SCRATCH + (1 << 19) : 0);
    const uint64_t number = rig.plan.scheme.tasks - 1;
    nq_add_up_by_rows(&rig.worker, number, by_rows[is_cut]);
    assert_int_equal(windows_last_counted(&rig) > 1, is_cut);
    const nq_task task = last_task(&rig);
    const nq_slice slice = {number, {*task.set[NQ_EVEN], *task.set[NQ_ODD]}, *task.tile};
    for (int parity = 0; parity < 2; parity++) {
      nq_add_up_by_columns(&rig.worker, &slice, parity, by_columns[is_cut][parity]);
      assert_int_equal(windows_last_counted(&rig) > 1, is_cut);
      nq_u128 sum = 0;
      for (int i = 0; i < MOST_SETS; i++) sum += by_columns[is_cut][parity][i];
      assert_true(sum > 0 && sum == by_rows[is_cut][0]);
    }
    close_rig(&rig);
  }
  assert_memory_equal(by_rows[0], by_rows[1], sizeof *by_rows);
  assert_memory_equal(by_columns[0], by_columns[1], sizeof *by_columns);
}

static void the_largest_boards_are_drawn_from_if_queens_or_blocks_make_them_quick(void **state) {
  uint64_t random = 2;
  nq_board sparse = blocked_board(NQ_MAX_N, 80, &random);
  const nq_board solution = nearly_full_board(NQ_MAX_N, 0, &random);
  for (int row = 0; row < NQ_MAX_N; row++) sparse.allowed[row] |= solution.allowed[row];
  const sample blocked = draw(sparse, 20, (nq_options){0});
  assert_int_equal(blocked.count, 20);
  assert_string_equal(blocked.result.engine, "tight");
  const sample placed = draw(nearly_full_board(NQ_MAX_N, 15, &random), 20, (nq_options){0});
  assert_int_equal(placed.count, 20);
  assert_string_equal(placed.result.engine, "split");
}

static void a_saved_count_gives_the_same_draws_whoever_saved_it(void **state) {
  const sample first = draw(empty_board(10), 50, (nq_options){0});
  assert_count_equal(first.result.count, "724");
  for (int time = 0; time < 2; time++) assert_draws_begin(&first, 50, (nq_options){.save = "new"});
  assert_draws_begin(&first, 50, (nq_options){.double_check = true});

  nq_result result = NQ_RESULT_INIT;
  assert_int_equal(
      nq_count(&first.board, &(nq_options){sizeof(nq_options), .save = "old"}, &result), NQ_OK);
  assert_string_equal(result.scheme, "frames-1"); // whose tasks cannot be drawn from
  assert_draws_begin(&first, 50, (nq_options){.save = "old"});

  const sample tight = draw(first.board, 50, (nq_options){.engine = "tight", .save = "tight"});
  assert_draws_begin(&tight, 50, (nq_options){.save = "tight"});
}

static void a_note_names_the_seed_or_says_that_there_is_no_solution(void **state) {
  notebook notes = {0};
  const nq_options options = options_noting(&notes);
  sample first = {.board = empty_board(12)};
  assert_int_equal(nq_list_random(&first.board, 9, &options, keep_solution, &first, NULL), NQ_OK);
  const uint64_t seed = strtoull(strrchr(notes.last_text, ' '), NULL, 10);
  assert_draws_begin(&first, 9, (nq_options){.seed = &seed});

  const sample none = draw(empty_board(3), 9, options);
  assert_true(none.status == NQ_OK && none.count == 0);
  assert_non_null(strstr(notes.last_text, "no solution"));
}

// ---- Failures ----

static void a_difference_at_any_step_is_a_failed_check(void **state) {
  for (fault = WRONG_TASK; fault <= WRONG_CELL; fault++) {
    notebook notes = {0};
    const sample failed = draw(empty_board(14), 1, options_noting(&notes));
    assert_true(failed.status == NQ_CHECK_FAILED && failed.count == 0);
    assert_non_null(strstr(notes.last_text, "CHECK FAILED: counting task "));
  }
  fault = WRONG_CELL;
  assert_int_equal(draw(empty_board(8), 1, (nq_options){.engine = "tight"}).status,
                   NQ_CHECK_FAILED);
}

static void a_failed_allocation_draws_nothing(void **state) {
  fault = NO_MEMORY;
  int failures = 0;
  for (;; failures++) {
    allocations_left = failures;
    const sample sample = draw(empty_board(8), 2, (nq_options){0});
    const bool one_failed = allocations_left < 0;
    assert_int_equal(sample.status, one_failed ? NQ_OUT_OF_MEMORY : NQ_OK);
    assert_int_equal(sample.count, one_failed ? 0 : 2);
    if (!one_failed) break;
  }
  assert_true(failures >= 8);
}

static int stop_after_some_polls(void *polls_left) { return (*(int *)polls_left)-- <= 0; }

// Each stage has a watch of its own, which polls at once.
static void a_stop_ends_each_stage(void **state) {
  int stops = 0;
  for (;; stops++) {
    int polls_left = stops;
    const sample sample = draw(empty_board(8), 3,
                               (nq_options){.stop = stop_after_some_polls, .context = &polls_left});
    assert_int_equal(sample.status, polls_left < 0 ? NQ_STOPPED : NQ_OK);
    if (sample.status == NQ_OK) break;
  }
  assert_true(stops >= 4);

  sample two = {empty_board(8), .wanted = 2};
  assert_int_equal(nq_list_random(&two.board, 9, NULL, keep_solution, &two, NULL), NQ_STOPPED);
  assert_int_equal(two.count, 2);
}

static void the_draws_count_towards_the_memory_cap(void **state) {
  const sample refused = draw(empty_board(30), NQ_MAX_DRAWS, (nq_options){.memory_bytes = 1 << 28});
  assert_int_equal(refused.status, NQ_MEMORY_LIMIT);
  assert_true(refused.result.memory_bytes > (30 + 32) * (uint64_t)NQ_MAX_DRAWS);

  const uint64_t need =
      draw(empty_board(8), 9, (nq_options){.memory_bytes = 1}).result.memory_bytes;
  assert_int_equal(draw(empty_board(8), 9, (nq_options){.memory_bytes = need}).status, NQ_OK);
  assert_int_equal(draw(empty_board(8), 10, (nq_options){.memory_bytes = need}).status,
                   NQ_MEMORY_LIMIT);
}

static void assert_refused(nq_board board, uint64_t draws, nq_options options, const char *cause) {
  notebook notes = {0};
  options.note = options_noting(&notes).note;
  options.context = &notes;
  assert_int_equal(draw(board, draws, options).status, NQ_BAD_ARGUMENT);
  assert_non_null(strstr(notes.last_text, cause));
}

static void bad_requests_are_refused_before_the_count(void **state) {
  const nq_board board = empty_board(NQ_MAX_N);
  assert_refused(board, 0, (nq_options){0}, "from 1 to 10000000, not 0");
  assert_refused(board, NQ_MAX_DRAWS + 1, (nq_options){0}, "not 10000001");
  assert_refused(board, 1, (nq_options){.unique = true}, "leave out unique");
  assert_refused(board, 1, (nq_options){.save = "d", .shards = 2}, "leave out the shards");
  assert_refused(board, 1, (nq_options){.save = "d", .prepare = true}, "leave out prepare");
  assert_refused((nq_board){0}, 1, (nq_options){0}, "a board needs a size");
  assert_int_equal(nq_list_random(NULL, 1, NULL, keep_solution, NULL, NULL), NQ_BAD_ARGUMENT);
  assert_int_equal(nq_list_random(&board, 1, NULL, NULL, NULL, NULL), NQ_BAD_ARGUMENT);
  assert_int_equal(nq_list_random(&board, 1, NULL, keep_solution, NULL, &(nq_result){0}),
                   NQ_BAD_ARGUMENT);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_seed_gives_the_same_draws_with_any_threads_kernel_or_number),
      cmocka_unit_test(subtotals_are_the_same_in_many_windows_as_in_one),
      cmocka_unit_test(the_largest_boards_are_drawn_from_if_queens_or_blocks_make_them_quick),
      test_in_new_folder(a_saved_count_gives_the_same_draws_whoever_saved_it),
      cmocka_unit_test(a_note_names_the_seed_or_says_that_there_is_no_solution),
      cmocka_unit_test_teardown(a_difference_at_any_step_is_a_failed_check, remove_fault),
      cmocka_unit_test_teardown(a_failed_allocation_draws_nothing, remove_fault),
      cmocka_unit_test(a_stop_ends_each_stage),
      cmocka_unit_test(the_draws_count_towards_the_memory_cap),
      test_in_new_folder(bad_requests_are_refused_before_the_count),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
